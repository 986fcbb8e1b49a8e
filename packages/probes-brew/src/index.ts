import type { KindDefinition, Surroundings } from '@niwa/kind';
import appStore from './app-store/kind.ts';
import packages from './package/kind.ts';
import service from './service/kind.ts';
import tap from './tap/kind.ts';

export default function kinds(surroundings: Surroundings): KindDefinition[] {
  return [tap, packages, service, appStore].flatMap((make) => make(surroundings));
}
