import fs from 'node:fs';
import { realProgram, type ScratchMachine } from './scratch-machine.ts';

/**
 * Puts the real mise in the stand-in's place, with a local plugin for each tool, so that it needs
 * no network. `install` is more shell for a tool's installer, which fills `$ASDF_INSTALL_PATH`.
 */
export function useRealMise(
  world: ScratchMachine,
  tools: Record<string, { versions: string[]; install?: string }>,
): void {
  fs.rmSync(`${world.env.PATH}/mise`, { force: true });
  world.program(
    'mise',
    `echo "$*" >> '${world.folder}/mise-calls'\nexec '${realProgram('mise')}' "$@"`,
  );
  for (const name of ['bash', 'sh', 'cp', 'mkdir'])
    if (!world.has(`${world.env.PATH}/${name}`))
      world.link(`${world.env.PATH}/${name}`, realProgram(name));
  Object.assign(world.env, {
    MISE_USE_VERSIONS_HOST: '0',
    MISE_HTTP_RETRIES: '0',
    // Nothing listens there, should mise look for a newer self.
    https_proxy: 'http://127.0.0.1:9',
    no_proxy: '127.0.0.1',
  });
  for (const [tool, { versions, install = '' }] of Object.entries(tools)) {
    const script = (name, text) =>
      world.write(`~/.local/share/mise/plugins/${tool}/bin/${name}`, `#!/bin/sh\n${text}\n`, 0o755);
    script('list-all', `echo ${versions.join(' ')}`);
    script(
      'install',
      `mkdir -p "$ASDF_INSTALL_PATH/bin"\ncp "$0" "$ASDF_INSTALL_PATH/bin/main"\n${install}`,
    );
  }
}
