import fs from 'node:fs';

const aFile = (world) => world.write('~/a/b', 'mine', 0o640);
const aLink = (world) => world.link('~/a/b', 'elsewhere');
const aFolder = (world) => fs.mkdirSync(world.path('~/a/b'), { recursive: true, mode: 0o750 });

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
