import { Kinds } from '@niwa/identity';
import type { Machine, Provider } from '@niwa/model';

/** What every verb works with: the kinds that exist, and a machine to read. */
export interface Context {
  readonly machine: Machine;
  readonly kinds: Kinds;
}

export function createContext(machine: Machine, providers: readonly Provider[]): Context {
  return { machine, kinds: new Kinds(providers) };
}
