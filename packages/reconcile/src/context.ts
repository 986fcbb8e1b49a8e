import { Kinds } from '@niwa/identity';
import type { Machine, Provider, Vault } from '@niwa/model';

/** What every verb works with: the kinds that exist, and a machine to read. */
export interface Context {
  readonly machine: Machine;
  readonly kinds: Kinds;
  /** Needed only by kinds that hold secrets. */
  readonly vault?: Vault;
}

export function createContext(
  machine: Machine,
  providers: readonly Provider[],
  vault?: Vault,
): Context {
  return { machine, kinds: new Kinds(providers), vault };
}
