import { bundle } from '../safety/in-process.ts';

const { createApp, loadKinds, ports } = bundle;
const makers = await loadKinds();

/** Every kind that niwa has, built on a scratch machine. */
export function kindsOn(world) {
  ports.env = world.env;
  return [...createApp(makers, { env: world.env, config: world.repo }).definitions.values()];
}
