import type { Kit, Machine, Provider, Services } from '@niwa/model';
import { fileAdder } from './adder.ts';
import { fileCalls } from './calls.ts';
import { entryProvider } from './provider.ts';
import { RENDER_TYPES, resolveRendered } from './render.ts';
import { KINDS } from './survey.ts';

export { freeSource } from './adder.ts';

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

/**
 * The config repo's own files, by their real paths, so that what niwa writes there is archived and
 * can be undone like any other file. No config can declare one.
 */
export function repoFileProvider(machine: Machine): Provider {
  const asItIs = (path: string): string => path;
  // With no repo to keep out of, the file provider may write in this one.
  const paths = { ...machine.paths, config: '/dev/null' };
  const provider = entryProvider({ ...machine, paths, locate: asItIs, abbreviate: asItIs }, 'file');
  return {
    ...provider,
    kind: 'config',
    untracked: true,
    describe: () => 'what it said before',
    normalise: undefined,
    remember: undefined,
  };
}
