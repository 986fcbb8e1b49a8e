import type { KindDefinition, Surroundings } from '@niwa/kind';
import mise from './mise/kind.ts';
import module from './module/kind.ts';
import npm from './npm/kind.ts';
import release from './release/kind.ts';

export default function kinds(surroundings: Surroundings): KindDefinition[] {
  return [mise, npm, release, module].map((make) => make(surroundings));
}
