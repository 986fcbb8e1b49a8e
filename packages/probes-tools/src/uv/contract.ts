import { byHand, caseOf } from '../language/stand-in-registry.ts';

const FOLDER = '~/.local/share/uv/tools/ruff';

export default caseOf('uv.tool', 'ruff', ['uv', 'tool', 'install', '--upgrade', 'ruff'], {
  starts: { 'another version': (world) => byHand(world, 'uv', 'tool', 'install', 'ruff') },
  takeAway: (world) => world.remove(FOLDER),
  breakReading: (world) => world.write(`${FOLDER}/uv-receipt.toml`, '[tool'),
});
