import { Kinds } from '@niwa/identity';
import type { CredentialScan, Kind, Machine, Paths, Vault } from '@niwa/model';

/** All that the engine itself asks of a machine. A kind brings whatever else it reads. */
export interface Host extends Pick<Machine, 'platform' | 'files' | 'now'> {
  readonly paths: Pick<Paths, 'state'>;
}

/** What every verb works with: the kinds that exist, and a machine to read. */
export interface Context<M extends Host = Host> {
  readonly machine: M;
  readonly kinds: Kinds;
  /** Needed only by kinds that hold secrets. */
  readonly vault?: Vault;
  readonly scan?: CredentialScan;
}

export function createContext<M extends Host>(
  machine: M,
  kinds: readonly Kind[],
  secrecy: Pick<Context, 'vault' | 'scan'> = {},
): Context<M> {
  return { machine, kinds: new Kinds(kinds), ...secrecy };
}

/** The journal's ledger, session and archive are typed for a whole machine, and read only a host. */
export function forJournal({ machine }: Context): Machine {
  return machine as Machine;
}
