import type { KindDefinition, Surroundings } from '@niwa/kind';
import once from './once/kind.ts';
import resource from './resource/api.ts';
import run from './run/kind.ts';

/** Commands, `once`, and the call that defines a config's own kinds, which rides on its neighbour. */
export default function kinds(surroundings: Surroundings): KindDefinition[] {
  const [marker, { calls = [], types }] = [once(), resource(surroundings)];
  return [run(surroundings), { ...marker, calls: [...(marker.calls ?? []), ...calls], types }];
}
