import { createMachine } from '@niwa/machine';
import { createApp } from '../../apps/cli/src/app.ts';
import { ports } from '../safety/ports.ts';

/** Every kind that niwa has, built on a scratch machine. */
export function kindsOn(world) {
  ports.env = world.env;
  const machine = createMachine({ env: world.env, config: world.repo });
  return [...createApp({}, undefined, { machine }).definitions.values()];
}
