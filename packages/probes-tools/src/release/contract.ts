import { sha256 } from '../../../../test/support/upstream.ts';

const BIN = '~/.local/bin/b';

export default {
  identity: 'github_release:acme/b',
  line: 'niwa.github_release { repo = "acme/b" }',
  needsUpstream: true,
  prepare(world, upstream) {
    upstream.release('acme/b', 'v1', { 'b-macos': 'text' });
    const pin = `[github_release."acme/b"]\nversion = "1"\nsha256 = "${sha256('text')}"\n`;
    world.write('@self/niwa.lock', pin);
  },
  starts: {
    'another program': (world) => world.write(BIN, 'mine', 0o700),
    'a link': (world) => world.link(BIN, 'elsewhere'),
  },
  see: (world) => world.has('~/.local/bin') && world.snapshot('~/.local/bin'),
  change(world) {
    world.write(BIN, 'by hand');
    return 'by hand';
  },
  takeAway: (world) => world.remove(BIN),
  breakReading: (world) => world.link('~/.local/bin', '~/.local/bin'),
  odd: {
    line: (text) => `niwa.github_release { repo = "acme/b", bin = ${text} }`,
    read: (world) => Object.keys(world.snapshot('~/.local/bin')).join(),
  },
  cannot: { pull: 'no release has a program that was changed by hand' },
};
