import { Kinds } from '@niwa/identity';
import type { CredentialScan, Host, Kind, Vault } from '@niwa/model';
import { mindingDialog } from './dialog.ts';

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
  return {
    machine,
    kinds: new Kinds(kinds.map((kind) => mindingDialog(machine, kind))),
    ...secrecy,
  };
}
