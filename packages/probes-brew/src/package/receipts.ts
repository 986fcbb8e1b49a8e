import type { Machine } from '@niwa/model';
import * as z from 'zod';
import { shortName } from '../homebrew/names.ts';
import type { BrewDependency, Package } from './package.ts';
import { readStanzas } from './stanzas.ts';

const needed = z
  .array(z.object({ full_name: z.string(), pkg_version: z.string().nullish() }))
  .default([])
  .catch([]);

/**
 * Any field may be missing or null, and a default is far cheaper than a catch. A cask lists its
 * dependencies by type.
 */
const receipt = z.object({
  installed_on_request: z.boolean().catch(true),
  source: z
    .object({ tap: z.string(), version: z.unknown().optional() })
    .optional()
    .catch(undefined),
  runtime_dependencies: z
    .preprocess(
      (stored) => (Array.isArray(stored) ? { formula: stored } : stored),
      z.object({ formula: needed, cask: needed }).catch({ formula: [], cask: [] }),
    )
    .default({ formula: [], cask: [] }),
  uninstall_artifacts: z.unknown().optional(),
});

type Receipt = Pick<
  Package,
  'spec' | 'tap' | 'requested' | 'needs' | 'dependencies' | 'stanzas'
> & {
  /** The version of a cask for which it was written. */
  readonly writtenFor: unknown;
};

export function readReceipt({ files }: Machine, file: string): Receipt {
  const text = files.stat(file) ? new TextDecoder().decode(files.read(file)) : '{}';
  try {
    const stored = receipt.parse(JSON.parse(text));
    const { formula, cask } = stored.runtime_dependencies;
    const namesOf = (list: typeof cask): string[] =>
      list.map(({ full_name }) => shortName(full_name));
    return {
      spec: {},
      tap: stored.source?.tap.toLowerCase(),
      requested: stored.installed_on_request,
      needs: { formula: namesOf(formula), cask: namesOf(cask) },
      dependencies: formula.map((each) => ({
        name: each.full_name,
        version: each.pkg_version ?? undefined,
      })),
      stanzas: readStanzas(stored.uninstall_artifacts),
      writtenFor: stored.source?.version,
    };
  } catch (cause) {
    throw new Error(`${file} is damaged; reinstall that package with brew`, { cause });
  }
}

/** A program finds its libraries through their `opt` links. */
export function missingDependencies(
  { files }: Machine,
  prefix: string,
  { dependencies }: Pick<Package, 'dependencies'>,
): BrewDependency[] {
  return dependencies.filter(({ name }) => !files.follow(`${prefix}/opt/${shortName(name)}`));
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
