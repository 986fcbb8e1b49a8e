import fs from 'node:fs';

/** Takes brew away, and serves an installer that puts it in the prefix, which is not on PATH. */
export function withoutHomebrew(world) {
  const kept = `${world.folder}/github/brew`;
  world.write(
    `${world.folder}/github/Homebrew/install/raw/HEAD/install.sh`,
    `[ "$NONINTERACTIVE" = 1 ] && [ -z "$SUDO_USER" ] && sudo -n -v || exit 1
/bin/mkdir -p "$HOMEBREW_PREFIX/bin" && /bin/cp '${kept}' "$HOMEBREW_PREFIX/bin/brew"\n`,
  );
  fs.renameSync(`${world.env.PATH}/brew`, kept);
  world.env.NIWA_GITHUB_URL = `file://${world.folder}/github`;
}
