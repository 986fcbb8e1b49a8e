import { Kinds } from '@niwa/identity';
import type { CredentialScan, Kind, Machine, Vault } from '@niwa/model';

/** What every verb works with: the kinds that exist, and a machine to read. */
export interface Context {
  readonly machine: Machine;
  readonly kinds: Kinds;
  /** Needed only by kinds that hold secrets. */
  readonly vault?: Vault;
  readonly scan?: CredentialScan;
}

export function createContext(
  machine: Machine,
  kinds: readonly Kind[],
  secrecy: Pick<Context, 'vault' | 'scan'> = {},
): Context {
  return { machine, kinds: new Kinds(kinds), ...secrecy };
}
