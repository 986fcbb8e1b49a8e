const plain = (names) => Object.fromEntries(names.split(' ').map((name) => [name, {}]));

/** What the stand-in for brew can install. */
export const FORMULAE = {
  ...plain('bat fd fzf gh git-delta hyperfine jq node pcre2 redis starship tree zoxide'),
  ripgrep: { aliases: ['rg'], needs: ['pcre2'] },
  neovim: { aliases: ['nvim'] },
  gnupg: { aliases: ['gpg'] },
  growing: { newlyNeeds: ['tree'] },
  newtool: { oldNames: ['oldtool'] },
  broken: { fails: true },
  clash: { unlinkable: true },
  libpq: { kegOnly: true, caveats: 'libpq is keg-only.\nAdd it to your PATH.' },
  seeded: { postInstallNeeds: 'seed' },
  retired: { disabled: true },
  wontstart: { startFails: true },
  greeter: { program: 'greet' },
  'db@15': { kegOnly: true, versioned: true, program: 'db' },
  'db@16': { kegOnly: true, versioned: true, program: 'db' },
  llvm: { kegOnly: true },
  'llvm@18': { kegOnly: true, versioned: true },
  terraform: { tap: 'hashicorp/tap' },
  widget: { tap: 'acme/tools', needs: ['jq'] },
};

export const CASKS = {
  firefox: { app: 'Firefox.app' },
  ghostty: { app: 'Ghostty.app' },
  rectangle: { app: 'Rectangle.app' },
  slack: { app: 'Slack.app', updatesItself: true },
  monitorcontrol: { app: 'MonitorControl.app' },
  'visual-studio-code': { app: 'Visual Studio Code.app' },
  'docker-desktop': { app: 'Docker.app', oldNames: ['docker'] },
  suite: { app: 'Suite.app', helper: 'Suite Helper.app' },
  faulty: {
    app: 'Faulty.app',
    helper: 'Faulty Helper.app',
    postflightFails: true,
    updatesItself: true,
  },
  'word-pro': { app: 'Word Pro.app', pkg: true },
  // The apps of these two are not named like them.
  meetings: { app: 'meet.us.app', pkg: 'us.meet.pkg' },
  office: { app: 'Sheets.app', pkg: true, deletes: '/Applications/Sheets.app' },
  editor: { app: 'Editor.app', program: 'edit' },
  'jq-viewer': { needs: ['jq'] },
  'font-jetbrains-mono': {},
  'printer-driver': { needsPassword: true },
};

/** Finds a package under any of its names. A tap's package needs the tap in its name. */
export function lookUp(type, asked) {
  const parts = asked.toLowerCase().split('/');
  const short = parts.pop();
  const tap = parts.join('/') || undefined;
  const found = Object.entries(type === 'cask' ? CASKS : FORMULAE).find(
    ([name, { aliases = [], oldNames = [] }]) => [name, ...aliases, ...oldNames].includes(short),
  );
  return found && (!tap || found[1].tap === tap) ? { name: found[0], ...found[1] } : undefined;
}
