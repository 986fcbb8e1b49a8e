import { caseOf } from '../language/stand-in-registry.ts';

const FOLDER = '~/.local/pipx/venvs/black';

export default caseOf('pipx.app', 'black', ['pipx', 'upgrade', 'black'], {
  takeAway: (world) => world.remove(FOLDER),
  breakReading: (world) => world.write(`${FOLDER}/pipx_metadata.json`, '{'),
});
