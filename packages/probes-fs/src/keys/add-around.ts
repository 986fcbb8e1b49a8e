// What `add keys` does beyond the keys, so that their file is the same on another machine.
import type { AddEdit, Adder } from '@niwa/kind';
import type { Machine } from '@niwa/model';
import { privateFolderEdits, typedPath } from '../entries/adder.ts';
import { undeclaredIncludes } from '../entries/includes.ts';
import { fileModeEdits } from './file-mode.ts';

/** The last edit also declares the modes of the file and its folders, and names what the file includes. */
export function addingAround(machine: Machine, adder: Adder): Adder {
  if (!('edits' in adder)) return adder;
  const completing = (edit: AddEdit, file: string): AddEdit => ({
    ...edit,
    async rewrite(declared) {
      const { notes = [], ...rewrite } = await edit.rewrite(declared);
      return {
        ...rewrite,
        notes: [...notes, ...(await undeclaredIncludes(machine, declared, [file]))],
        companions: [...privateFolderEdits(machine, file), ...fileModeEdits(machine, file)],
      };
    },
  });
  return {
    ...adder,
    async edits(names) {
      const edits = await adder.edits(names);
      const file = typedPath(machine, names[0] ?? '');
      return edits.map((edit) => (edit === edits.at(-1) ? completing(edit, file) : edit));
    },
  };
}
