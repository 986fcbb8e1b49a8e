import fs from 'node:fs';

const aFile = (world) => world.write('~/a/b', 'mine', 0o640);
const aLink = (world) => world.link('~/a/b', 'elsewhere');
const aFolder = (world) => fs.mkdirSync(world.path('~/a/b'), { recursive: true, mode: 0o750 });

const ABSENT = 'niwa.file("~/a/old", niwa.absent)';

const common = {
  see: (world) => world.snapshot(),
  takeAway: (world) => world.remove('~/a/b'),
  breakReading: (world) => world.link('~/a', '~/a'),
};

export default [
  {
    ...common,
    identity: 'file:~/a/b',
    line: 'niwa.file("~/a/b", { content = "text" })',
    starts: { 'a file': aFile, 'a link': aLink, 'a folder': aFolder },
    change(world) {
      world.write('~/a/b', 'by hand');
      return 'by hand';
    },
    odd: {
      line: (text) => `niwa.file("~/a/b", { content = ${text} })`,
      read: (world) => world.read('~/a/b'),
    },
  },
  {
    see: common.see,
    identity: 'file:~/a/filled',
    line: 'niwa.file("~/a/filled", { template = "@self/t", values = { who = "me", work = false } })',
    prepare: (world) => world.write('@self/t', 'hello {{ who }}\n{{#work}}\nat work\n{{/work}}\n'),
    takeAway: (world) => world.remove('~/a/filled'),
    breakReading: common.breakReading,
    change(world) {
      world.write('~/a/filled', 'by hand\nhello me\n');
      return 'by hand';
    },
    odd: {
      line: (text) =>
        `niwa.file("~/a/filled", { template = "@self/t", values = { who = ${text}, work = true } })`,
      read: (world) => world.read('~/a/filled'),
    },
  },
  {
    see: common.see,
    identity: 'file:~/a/old',
    line: ABSENT,
    // A person's file would be protected, so it starts from a link that niwa made.
    async prepare(world, _, run) {
      world.config('niwa.link("~/a/old", { to = "~/c" })');
      await run('apply');
      world.config(ABSENT);
    },
    starts: {
      'a file'(world) {
        world.remove('~/a/old');
        world.write('~/a/old', 'mine', 0o640);
      },
    },
    change(world) {
      world.write('~/a/old', 'by hand');
      return 'by hand';
    },
    breakReading(world) {
      world.remove('~/a');
      common.breakReading(world);
    },
    cannot: {
      pull: 'the way to keep the file is to delete the line',
      remove: 'there is nothing to remove',
      rehearse: 'a sandbox has nothing there to begin with',
      odd: 'it has no value',
    },
  },
  {
    identity: 'file:/etc/a/b',
    line: 'niwa.file("/etc/a/b", { content = "text", privileged = true })',
    starts: {
      'a file': (world) => world.write(`${world.etc}/a/b`, 'mine', 0o664),
      'a link': (world) => world.link(`${world.etc}/a/b`, 'elsewhere'),
    },
    takeAway: (world) => world.remove(`${world.etc}/a/b`),
    breakReading: (world) => world.link(`${world.etc}/a`, `${world.etc}/a`),
    change(world) {
      world.write(`${world.etc}/a/b`, 'by hand');
      return 'by hand';
    },
    odd: {
      line: (text) => `niwa.file("/etc/" .. ${text}, { content = "", privileged = true })`,
      read: (world) => fs.readdirSync(world.etc)[0],
    },
  },
  {
    ...common,
    identity: 'link:~/a/b',
    line: 'niwa.link("~/a/b", { to = "~/c" })',
    starts: { 'a file': aFile, 'a link': aLink, 'a folder': aFolder },
    change(world) {
      world.remove('~/a/b');
      world.link('~/a/b', '~/by-hand');
      return 'by-hand';
    },
    odd: {
      line: (text) => `niwa.link("~/a/b", { to = "/" .. ${text} })`,
      read: (world) => world.linkText('~/a/b'),
    },
  },
  {
    ...common,
    identity: 'directory:~/a/b',
    line: 'niwa.directory("~/a/b", { mode = "700" })',
    starts: { 'a file': aFile, 'a link': aLink, 'another mode': aFolder },
    change(world) {
      fs.chmodSync(world.path('~/a/b'), 0o711);
      return String(0o711);
    },
    odd: {
      line: (text) => `niwa.directory("~/a/" .. ${text})`,
      read: (world) => fs.readdirSync(world.path('~/a'))[0],
    },
  },
];
