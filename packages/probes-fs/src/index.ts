import type { KindDefinition, Surroundings } from '@niwa/kind';
import type { Kind, Machine } from '@niwa/model';
import { fileAdder } from './adder.ts';
import { fileCalls } from './calls.ts';
import { entryProvider } from './provider.ts';
import { RENDER_TYPES, resolveRendered } from './render.ts';
import { KINDS } from './survey.ts';

export { freeSource } from './adder.ts';
export { repoFileProvider, repoKey, shortRepoKey } from './repo-files.ts';

/** Files, links and directories. */
export default function kinds({ machine, vault }: Surroundings): KindDefinition[] {
  return KINDS.map((name) => {
    const kind = entryProvider(machine, name);
    const api = { types: RENDER_TYPES, calls: fileCalls(machine), add: fileAdder(machine) };
    return {
      ...kind,
      read: { ...kind.read, resolve: resolveRendered(vault) },
      ...(name === 'file' && api),
    };
  });
}

/** For other kinds that come down to a file. */
export function fileProvider(machine: Machine): Kind {
  return entryProvider(machine, 'file');
}
