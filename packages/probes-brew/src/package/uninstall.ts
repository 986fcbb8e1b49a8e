import type { Attempt, Machine, Tools } from '@niwa/model';
import { brewFor, brewProblem } from '../homebrew/brew.ts';
import type { Package, PackageType } from './package.ts';
import { installed, openShelf } from './shelf.ts';

interface Leaving {
  readonly key: string;
  readonly actual?: Package;
}

/** Why a package is not handed to `brew uninstall` after all. */
function reasonToKeep(
  type: PackageType,
  { actual }: Leaving,
  staying: readonly Package[],
): Attempt | undefined {
  if (!actual) return { status: 'tried' };
  const dependents = staying.filter(({ needs }) => needs[type].includes(actual.name));
  if (dependents.length > 0) {
    return { status: 'needless', note: `needed by ${dependents.map((d) => d.name).join(', ')}` };
  }
  if (!actual.pinned) return undefined;
  const remedy = `Run \`brew unpin ${type === 'cask' ? '--cask ' : ''}${actual.name}\` first.`;
  return { status: 'failed', problem: { message: 'it is pinned', remedy } };
}

export async function uninstall<T extends Leaving>(
  machine: Machine,
  type: PackageType,
  leaving: readonly T[],
  tools: Tools,
): Promise<Map<T, Attempt>> {
  const attempts = new Map<T, Attempt>();
  if (leaving.length === 0) return attempts;
  const alike = installed(machine, type);
  const others = installed(machine, type === 'cask' ? 'formula' : 'cask');
  const going = (): T[] => leaving.filter((each) => !attempts.has(each));
  // Keeping one package keeps what it needs, and brew removes nothing if one is still needed.
  for (let kept = -1; kept < attempts.size; ) {
    kept = attempts.size;
    const names = new Set(going().map(({ actual }) => actual?.name));
    const staying = [...alike.filter(({ name }) => !names.has(name)), ...others];
    for (const each of going()) {
      const attempt = reasonToKeep(type, each, staying);
      if (attempt) attempts.set(each, attempt);
    }
  }

  const names = new Set(going().flatMap(({ actual }) => actual?.name ?? []));
  if (names.size === 0) return attempts;
  // Without --force, a formula's older versions stay, and a cask whose app is gone is refused.
  const force = type === 'formula' || going().some(({ actual }) => actual?.flaws.length);
  const brew = brewFor(tools, type === 'cask');
  const completion = await brew('uninstall', `--${type}`, ...(force ? ['--force'] : []), ...names);
  const shelf = openShelf(machine, type);
  for (const each of going().filter(({ actual }) => shelf.find(actual?.name ?? ''))) {
    attempts.set(each, {
      status: 'failed',
      problem: brewProblem(`uninstall ${each.key}`, completion),
    });
  }
  return attempts;
}
