import fs from 'node:fs';

const gitConfig = (world) => `${world.brew.tap('acme/tools')}/.git/config`;

export default {
  identity: 'brew.tap:acme/tools',
  line: 'niwa.brew.tap("acme/tools", { trusted = true })',
  starts: {
    'an untrusted tap': (world) => fs.mkdirSync(world.brew.tap('acme/tools'), { recursive: true }),
  },
  see: (world) =>
    world.has('~/.homebrew/trust.json') && world.read('~/.homebrew/trust.json').includes('acme'),
  // Trust goes by the remote, so another remote loses it.
  change(world) {
    world.write(gitConfig(world), '\turl = https://example.invalid/by-hand\n');
    return 'by-hand';
  },
  takeAway: (world) => world.remove(world.brew.tap('acme/tools')),
  breakReading(world) {
    world.write(gitConfig(world), '');
    world.write('~/.homebrew/trust.json', '{');
  },
  odd: {
    line: (text) => `niwa.brew.tap("acme/tools", { url = "https://example.invalid/" .. ${text} })`,
    read: (world) => world.read(gitConfig(world)),
  },
};
