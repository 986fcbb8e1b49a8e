// Empty files in the state folder, for what niwa has learnt of a formula and brew keeps no record of.
import { ensureFolder } from '@niwa/files';
import { type Machine, parentOf, type Writer } from '@niwa/model';

/** Its post-install step has failed. */
export function unfinishedMark({ paths }: Machine, name: string, version: string): string {
  return `${paths.state}/brew-unfinished/${name}-${version}`;
}

/** It is a version of a formula that is keg-only itself, so brew never links it unasked. */
export function kegOnlyMark({ paths }: Machine, name: string): string {
  return `${paths.state}/brew-keg-only/${name}`;
}

export function setMark(machine: Machine, { files }: Writer, mark: string, isSet: boolean): void {
  if (isSet === !!machine.files.stat(mark)) return;
  if (isSet) {
    ensureFolder(machine.files, files, parentOf(mark), 0o700);
    files.create(mark, '', 0o600);
  } else {
    files.remove(mark);
  }
}

export function markUnfinished(
  machine: Machine,
  writer: Writer,
  { name, version }: { readonly name: string; readonly version: string },
  unfinished: boolean,
): void {
  setMark(machine, writer, unfinishedMark(machine, name, version), unfinished);
}
