import type { Attempt, Tools } from '@niwa/model';
import { brewFor, brewProblem } from './brew.ts';
import type { PackageType } from './installer.ts';
import type { Package, Shelf } from './shelf.ts';

interface Leaving {
  readonly key: string;
  readonly actual?: Package;
}

/** Why a package is not handed to `brew uninstall` after all. */
function reasonToKeep({ actual }: Leaving, staying: readonly Package[]): Attempt | undefined {
  if (!actual) return { status: 'tried' };
  const dependents = staying.filter(({ dependencies }) => dependencies.includes(actual.name));
  if (dependents.length > 0) {
    return { status: 'needless', note: `needed by ${dependents.map((d) => d.name).join(', ')}` };
  }
  if (!actual.pinned) return undefined;
  const remedy = `Run \`brew unpin ${actual.name}\` first.`;
  return { status: 'failed', problem: { message: 'it is pinned', remedy } };
}

export async function uninstall<T extends Leaving>(
  type: PackageType,
  shelf: Shelf,
  leaving: readonly T[],
  tools: Tools,
): Promise<Map<T, Attempt>> {
  const attempts = new Map<T, Attempt>();
  if (leaving.length === 0) return attempts;
  const installed = shelf.names().flatMap((name) => shelf.find(name) ?? []);
  const going = (): T[] => leaving.filter((each) => !attempts.has(each));
  // Keeping one package keeps what it needs, and brew removes nothing if one is still needed.
  for (let kept = -1; kept < attempts.size; ) {
    kept = attempts.size;
    const names = new Set(going().map(({ actual }) => actual?.name));
    const staying = installed.filter(({ name }) => !names.has(name));
    for (const each of going()) {
      const attempt = reasonToKeep(each, staying);
      if (attempt) attempts.set(each, attempt);
    }
  }

  const names = new Set(going().flatMap(({ actual }) => actual?.name ?? []));
  if (names.size === 0) return attempts;
  // Without --force, the older versions of a formula would stay behind.
  const flags = type === 'cask' ? ['--cask'] : ['--formula', '--force'];
  const completion = await brewFor(tools, type === 'cask')('uninstall', ...flags, ...names);
  for (const each of going().filter(({ actual }) => shelf.find(actual?.name ?? ''))) {
    attempts.set(each, {
      status: 'failed',
      problem: brewProblem(`uninstall ${each.key}`, completion),
    });
  }
  return attempts;
}
