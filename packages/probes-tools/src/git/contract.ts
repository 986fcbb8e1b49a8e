import { gitIn, Origin } from '../../../../test/support/origin.ts';

const origins = (world) => {
  for (const name of ['origin', 'by-hand']) new Origin(world, `~/${name}`, { a: 'one' });
};

export default [
  {
    identity: 'git:~/src/a',
    line: 'niwa.git("~/src/a", { url = "~/origin" })',
    prepare: origins,
    starts: { 'a folder': (world) => world.write('~/src/a/mine', 'mine', 0o600) },
    see: (world) => world.snapshot('~/src'),
    change(world) {
      gitIn(world, '~/src/a')('remote', 'set-url', 'origin', world.path('~/by-hand'));
      return 'by-hand';
    },
    takeAway: (world) => world.remove('~/src/a'),
    breakReading: (world) => world.write('~/src/a/.git/config', ''),
    odd: {
      line: (text) => `niwa.git("~/src/" .. ${text}, { url = "~/origin" })`,
      read: (world) => Object.keys(world.snapshot('~/src')).join(),
    },
  },
  {
    identity: 'git:~/pinned',
    line: 'niwa.git("~/pinned", { url = "~/origin", ref = "main" })',
    async prepare(world, _upstream, run) {
      new Origin(world, '~/origin', { a: 'one' });
      await run('update');
    },
    starts: {
      'a clone on a branch of its own'(world) {
        gitIn(world, '~')('clone', '-q', 'origin', 'pinned');
        gitIn(world, '~/pinned')('switch', '-qc', 'mine');
        gitIn(world, '~/pinned')('commit', '-qm', 'mine', '--allow-empty');
      },
    },
    see: (world) => world.has('~/pinned') && world.read('~/pinned/.git/HEAD'),
    change(world) {
      gitIn(world, '~/pinned')('commit', '-qm', 'by hand', '--allow-empty');
      return 'by hand';
    },
    breakReading: (world) => world.remove('@self/niwa.lock'),
    cannot: { pull: 'only update moves a pin', odd: 'the other case has the same path' },
  },
];
