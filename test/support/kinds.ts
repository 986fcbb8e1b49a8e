import { createApp } from '../../packages/sdk/src/app.ts';
import { loadKinds } from '../../packages/sdk/src/kinds.ts';
import { ports } from '../safety/ports.ts';

const makers = await loadKinds();

/** Every kind that niwa has, built on a scratch machine. */
export function kindsOn(world) {
  ports.env = world.env;
  return [...createApp(makers, { env: world.env, config: world.repo }).definitions.values()];
}
