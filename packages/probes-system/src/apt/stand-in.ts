import {
  Exit,
  faults,
  recall,
  remember,
  requireRoot,
  say,
} from '../../../../test/stand-ins/state.ts';

const named = (args) => args.slice(args.indexOf('--') + 1);
const mark = (names, status) =>
  remember('dpkg', (all) => ({
    ...all,
    ...Object.fromEntries(names.map((name) => [name, status])),
  }));

export default {
  'apt-get'(args) {
    requireRoot('apt-get');
    if (args[0] === 'update') return remember('apt', () => ({ hasLists: true }));
    if (Object.values(recall('dpkg')).includes('half-configured'))
      throw new Exit(100, "E: dpkg was interrupted, you must manually run 'dpkg --configure -a'");
    if (!recall('apt').hasLists) throw new Exit(100, `E: Unable to locate package ${args.at(-1)}`);
    if (named(args).includes(faults().dpkgDies)) {
      mark(named(args), 'half-configured');
      throw new Exit(100, 'E: Sub-process /usr/bin/dpkg exited unexpectedly');
    }
    mark(named(args), 'installed');
  },
  dpkg(args) {
    if (args[0] === '--no-act') return;
    requireRoot('dpkg');
    const halves = Object.keys(recall('dpkg')).filter(
      (name) => recall('dpkg')[name] === 'half-configured',
    );
    if (args.includes('--configure')) return mark(halves, 'installed');
    mark(named(args), 'config-files');
  },
  'dpkg-query'() {
    for (const [name, status] of Object.entries({ dpkg: 'installed', ...recall('dpkg') }))
      say([name, 'amd64', '1.0', 'install', status, 'optional', 'no', 'utils'].join('\t'));
  },
};
