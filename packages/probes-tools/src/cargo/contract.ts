import { caseOf } from '../language/stand-in-registry.ts';

export default caseOf('cargo.crate', 'ripgrep', ['cargo', 'install', 'ripgrep'], {
  takeAway: (world) => world.remove('~/.cargo/bin/ripgrep'),
  breakReading: (world) => world.write('~/.cargo/.crates.toml', '[v1'),
});
