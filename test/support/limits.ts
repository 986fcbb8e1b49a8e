import fs from 'node:fs';

const MB = 1024 * 1024;

function sparse(world, name, bytes) {
  world.write(name, '');
  fs.truncateSync(world.path(name), bytes);
}

const config = (line) => (world) => world.config(line);
const dock = (write) => (world) => {
  world.config('niwa.dock { autohide = true }');
  write(world, '~/Library/Preferences/com.apple.dock.plist');
};

/** A machine that is past each limit, and what niwa says of it. The benchmark times these too. */
export const LIMIT_CASES = {
  'a Luau file': {
    prepare: (world) => sparse(world, '@self/init.luau', 2000 * MB),
    message: /larger than 4 MB/,
  },
  'the lock': {
    prepare(world) {
      world.config();
      sparse(world, '@self/niwa.lock', 2000 * MB);
    },
    message: /larger than 4 MB/,
  },
  'a plist': {
    prepare: dock((world, file) => sparse(world, file, 2000 * MB)),
    message: /larger than 64 MB/,
  },
  'nesting in a plist': {
    prepare: dock((world, file) => world.write(file, `<plist>${'<array>'.repeat(1e6)}`)),
    message: /deeper than 32 levels/,
  },
  'nesting in a table': {
    prepare: config('local t = {} for _ = 1, 1e5 do t = { t } end niwa.defaults("a.b", { k = t })'),
    message: /deeper than 32 levels/,
  },
  'nesting in a source': {
    prepare(world) {
      world.write(`@self/${'deep/'.repeat(40)}file`, '');
      world.config('niwa.file("~/deep", { source = "@self/deep" })');
    },
    message: /deeper than 32 levels/,
  },
  resources: {
    prepare: config('for n = 1, math.huge do pcall(niwa.brew.formula, "f" .. n) end'),
    message: /more than 100,000 resources/,
  },
  'script memory': {
    prepare: config('local t = {} for n = 1, math.huge do t[n] = string.rep("x", 1e6) .. n end'),
    message: /more than 256 MB/,
  },
  'script time': { prepare: config('while true do end'), message: /more than 10 s/ },
};
