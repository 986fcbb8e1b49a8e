import { defineKind, type KindDefinition, type Surroundings } from '@niwa/kind';
import type { Kind, Machine } from '@niwa/model';
import { fileAdder } from './adder.ts';
import { fileCalls } from './calls.ts';
import type { Entry, Vacancy } from './entry.ts';
import { entryKind } from './entry-kind.ts';
import { ExistsAnswers } from './exists.ts';
import { keepBaseline } from './folder-baseline.ts';
import { standaloneFile } from './new-lines.ts';
import { fromNewcomer, newcomers } from './newcomers.ts';
import { unlessPlaceholder } from './placeholders.ts';
import { rendered } from './recipe.ts';
import { RENDER_TYPES } from './render.ts';
import { inRepo } from './sources.ts';
import { recipeOf, type Spec } from './spec.ts';

export { freeSource } from './new-lines.ts';

/** For other kinds that come down to a file. */
export function plainFiles(machine: Machine): Kind {
  return entryKind(machine, 'file');
}

/** Any of the three may appear in a managed folder, where no line declares it. */
function takingNewcomers(
  machine: Machine,
  kind: Kind<Spec, Entry | Vacancy>,
): Kind<Spec, Entry | Vacancy> {
  return {
    ...kind,
    pull: {
      ...kind.pull,
      toSource: async (found, acknowledged) =>
        found.declared
          ? kind.pull?.toSource?.(found, acknowledged)
          : fromNewcomer(machine, found, acknowledged),
    },
  };
}

/** Files, links and directories. */
export default function entries({ machine, vault }: Surroundings): KindDefinition[] {
  const file = takingNewcomers(machine, entryKind(machine, 'file', vault));
  const answers = new ExistsAnswers(machine);
  return [
    defineKind({
      ...file,
      topic: 'Files',
      imports: () => import('./imports.ts'),
      calls: fileCalls(machine, answers),
      types: RENDER_TYPES,
      add: fileAdder(machine),
      standalone: (found, sources) => standaloneFile(machine, found, sources),
      sourceFile: ({ spec }) => spec.source && inRepo(spec.source),
      pull: {
        ...file.pull,
        newcomers: (declarations, occupantAt) => newcomers(machine, declarations, occupantAt),
        async remember(memory, writer) {
          await file.pull?.remember?.(memory, writer);
          await keepBaseline(machine, memory, writer);
          await answers.save(writer.files, memory.scan);
        },
      },
      read: {
        ...file.read,
        resolve(declaration, acknowledged, { reveal }) {
          const recipe = recipeOf(declaration);
          return recipe && !declaration.spec.placeholder
            ? rendered(vault, declaration, recipe, acknowledged, reveal).then((declared) => ({
                declared,
              }))
            : unlessPlaceholder(declaration);
        },
      },
    }),
    takingNewcomers(machine, entryKind(machine, 'link')),
    takingNewcomers(machine, entryKind(machine, 'directory')),
  ];
}
