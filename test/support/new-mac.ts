import { withoutHomebrew } from '../../packages/probes-brew/src/setup/stand-in-installer.ts';
import { World } from './world.ts';

/** It has no Command Line Tools, so no git that works, and no Homebrew. `me/dotfiles` has these lines. */
export function newMac(lines, { spawns = false, prepare = (_origin: World) => {} } = {}) {
  const origin = new World();
  origin.config(...lines);
  prepare(origin);
  origin.commit();

  const world = new World({ spawns });
  withoutHomebrew(world);
  origin.git('clone', '-q', '--bare', '.', `${world.folder}/github/me/dotfiles.git`);
  world.faults({ bare: true });
  return world;
}
