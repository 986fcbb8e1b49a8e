import { Kinds } from '@niwa/identity';
import type { Host, Kind, Secrecy } from '@niwa/model';
import { mindingDialog } from './dialog.ts';

/** What every verb works with: the kinds that exist, and a machine to read. */
export interface Context<M extends Host = Host> extends Secrecy {
  readonly machine: M;
  readonly kinds: Kinds;
}

export function createContext<M extends Host>(
  machine: M,
  kinds: readonly Kind[],
  secrecy: Secrecy = {},
): Context<M> {
  return {
    machine,
    kinds: new Kinds(kinds.map((kind) => mindingDialog(machine, kind))),
    ...secrecy,
  };
}
