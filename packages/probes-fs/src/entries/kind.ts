import { defineKind, type KindDefinition, type Surroundings } from '@niwa/kind';
import type { Kind, Machine } from '@niwa/model';
import { fileAdder, standaloneFile } from './adder.ts';
import { fileCalls } from './calls.ts';
import { entryKind } from './entry-kind.ts';
import { managedFolders } from './managed-folders.ts';
import { fromNewcomer, newcomers } from './newcomers.ts';
import { rendered } from './recipe.ts';
import { RENDER_TYPES } from './render.ts';
import { inRepo } from './sources.ts';
import { recipeOf } from './spec.ts';

export { freeSource } from './adder.ts';

/** For other kinds that come down to a file. */
export function plainFiles(machine: Machine): Kind {
  return entryKind(machine, 'file');
}

/** Files, links and directories. */
export default function entries({ machine, vault }: Surroundings): KindDefinition[] {
  const file = entryKind(machine, 'file', vault);
  return [
    defineKind({
      ...file,
      topic: 'Files',
      imports: () => import('./imports.ts'),
      calls: fileCalls(machine),
      types: RENDER_TYPES,
      add: fileAdder(machine),
      standalone: (found, sources) => standaloneFile(machine, found, sources),
      sourceFile: ({ spec }) => spec.source && inRepo(spec.source),
      pull: {
        ...file.pull,
        async newcomers(declarations) {
          const folders = managedFolders(declarations);
          return folders.length > 0 ? newcomers(machine, folders) : [];
        },
        toSource: async (found, acknowledged) =>
          found.declared
            ? file.pull?.toSource?.(found, acknowledged)
            : fromNewcomer(machine, found, acknowledged),
      },
      read: {
        ...file.read,
        resolve(declaration, acknowledged, { reveal }) {
          const recipe = recipeOf(declaration);
          return recipe
            ? rendered(vault, declaration, recipe, acknowledged, reveal).then((declared) => ({
                declared,
              }))
            : { declared: declaration };
        },
      },
    }),
    entryKind(machine, 'link'),
    entryKind(machine, 'directory'),
  ];
}
