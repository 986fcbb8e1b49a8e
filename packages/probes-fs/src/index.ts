import type { Kit, Machine, Provider, Services } from '@niwa/model';
import { fileAdder } from './adder.ts';
import { fileCalls } from './calls.ts';
import { entryProvider } from './provider.ts';
import { RENDER_TYPES, resolveRendered } from './render.ts';
import { KINDS } from './survey.ts';

export { freeSource } from './adder.ts';
export { repoFileProvider, repoKey, shortRepoKey } from './repo-files.ts';

/** Files, links and directories. */
export function fileKit(machine: Machine, { vault }: Pick<Services, 'vault'>): Kit {
  return {
    providers: KINDS.map((kind) => ({
      ...entryProvider(machine, kind),
      resolve: resolveRendered(vault),
    })),
    types: RENDER_TYPES,
    calls: fileCalls(machine),
    adders: [fileAdder(machine)],
  };
}

/** For other kinds that come down to a file. */
export function fileProvider(machine: Machine): Provider {
  return entryProvider(machine, 'file');
}
