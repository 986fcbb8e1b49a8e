import type { Machine } from '@niwa/model';
import * as z from 'zod';
import { shortName } from '../homebrew/names.ts';
import type { Package } from './package.ts';

const needed = z
  .array(z.object({ full_name: z.string() }).transform(({ full_name }) => shortName(full_name)))
  .default([])
  .catch([]);
/** As in `{ app: ["Some.app", { target: … }] }`: the first word is a path in the Caskroom. */
const artifact = z
  .record(z.string(), z.tuple([z.string()], z.unknown()))
  .transform((stanza) => Object.values(stanza).map(([source]) => source))
  .catch([]);

/**
 * Any field may be missing or null, and a default is far cheaper than a catch. A cask lists its
 * dependencies by type.
 */
const receipt = z.object({
  installed_on_request: z.boolean().catch(true),
  source: z.object({ tap: z.string() }).optional().catch(undefined),
  runtime_dependencies: z
    .preprocess(
      (stored) => (Array.isArray(stored) ? { formula: stored } : stored),
      z.object({ formula: needed, cask: needed }).catch({ formula: [], cask: [] }),
    )
    .default({ formula: [], cask: [] }),
  uninstall_artifacts: z.array(artifact).default([]).catch([]),
});

type Receipt = Pick<Package, 'spec' | 'tap' | 'requested' | 'needs'> & { sources: string[] };

export function readReceipt({ files }: Machine, file: string): Receipt {
  const text = files.stat(file) ? new TextDecoder().decode(files.read(file)) : '{}';
  try {
    const stored = receipt.parse(JSON.parse(text));
    return {
      spec: {},
      tap: stored.source?.tap.toLowerCase(),
      requested: stored.installed_on_request,
      needs: stored.runtime_dependencies,
      sources: stored.uninstall_artifacts.flat(),
    };
  } catch (cause) {
    throw new Error(`${file} is damaged; reinstall that package with brew`, { cause });
  }
}

export function folders({ files }: Machine, folder: string): string[] {
  return files
    .list(folder)
    .filter(({ name, type }) => type === 'directory' && !name.startsWith('.'))
    .map(({ name }) => name);
}

export function versionsIn(
  machine: Machine,
  folder: string,
  versionOf: (name: string) => string | undefined,
): Map<string, string> {
  return new Map(
    folders(machine, folder).flatMap((name) => {
      const version = versionOf(name);
      return version === undefined ? [] : [[name, version]];
    }),
  );
}
