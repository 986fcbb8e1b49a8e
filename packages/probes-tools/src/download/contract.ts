import fs from 'node:fs';

/** A line cannot know the server's port, so a module of the config has it. */
const from = (name) => `require("@self/server") .. "/${name}"`;

function serve(name, bytes) {
  return async (world, upstream, run) => {
    upstream.put(name, bytes(upstream));
    world.write('@self/server.luau', `return "${upstream.url}"`);
    await run('update');
  };
}

export default [
  {
    identity: 'download:~/bin/tool',
    line: `niwa.download("~/bin/tool", { url = ${from('tool')}, mode = "755" })`,
    needsUpstream: true,
    prepare: serve('tool', () => 'text'),
    starts: {
      'another file': (world) => world.write('~/bin/tool', 'mine', 0o600),
      'a link': (world) => world.link('~/bin/tool', 'elsewhere'),
    },
    see: (world) => world.snapshot('~/bin'),
    change(world) {
      fs.chmodSync(world.path('~/bin/tool'), 0o700);
      return 'text';
    },
    takeAway: (world) => world.remove('~/bin/tool'),
    breakReading: (world) => world.link('~/bin', '~/bin'),
    odd: {
      line: (text) => `niwa.download("~/bin/" .. ${text}, { url = ${from('tool')} })`,
      read: (world) => Object.keys(world.snapshot('~/bin')).join(),
    },
  },
  {
    identity: 'download:~/opt/kit',
    line: `niwa.download("~/opt/kit", { url = ${from('kit')}, unpack = true })`,
    needsUpstream: true,
    prepare: serve('kit', (upstream) =>
      upstream.archive('kit.tgz', { 'kit-1/a': 'a', 'kit-1/in/b': 'b' }),
    ),
    starts: {
      'a folder of your own'(world) {
        for (const name of ['a', 'c', 'in/d']) world.write(`~/opt/kit/${name}`, 'mine');
      },
      'a file': (world) => world.write('~/opt/kit', 'mine'),
    },
    see: (world) => world.snapshot('~/opt'),
    change(world) {
      world.write('~/opt/kit/in/b', 'by hand');
      return 'by hand';
    },
    takeAway: (world) => world.remove('~/opt/kit'),
    breakReading: (world) => world.remove('@self/niwa.lock'),
    cannot: {
      pull: 'no archive has a file that was changed by hand',
      odd: 'the other case has the same path',
    },
  },
];
