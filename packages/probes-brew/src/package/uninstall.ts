import { type Attempt, type Effect, problemOf } from '@niwa/model';
import { brewProblem } from '../homebrew/brew.ts';
import { keepCopies, keptNotes, settleCopies } from './cask-guard.ts';
import { removalEffect } from './effects.ts';
import { isBroken } from './flaws.ts';
import { installerApps } from './installer-apps.ts';
import type { BrewJob } from './job.ts';
import type { Package, PackageType } from './package.ts';
import { withRemark } from './remarks.ts';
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

/**
 * Copies the apps that brew is about to delete, and gives the effect that names each cask's copies.
 * Nothing on the disk tells an adopted app from one that brew brought, so a removal keeps both. An undo
 * knows that brew brought what it moved into place, and keeps only what an installer may have taken over.
 * A cask whose app cannot be copied gets its failure in `attempts`.
 */
async function keepApps<T extends Leaving>(
  job: BrewJob<T>,
  leaving: readonly T[],
  attempts: Map<T, Attempt>,
): Promise<Map<T, Effect>> {
  const effects = new Map<T, Effect>();
  for (const each of job.type === 'cask' ? leaving : []) {
    const { actual } = each;
    if (!actual) continue;
    try {
      const guesses = actual.bundles.length > 0 ? [] : [actual.name];
      const others = await installerApps(job.machine, actual.stanzas, guesses);
      const brought = (app: string): boolean => actual.bundles.includes(app);
      const apps = [...(job.amend ? actual.bundles : []), ...others.filter((app) => !brought(app))];
      if (apps.length > 0)
        effects.set(each, await keepCopies(job, each, removalEffect(actual), apps));
    } catch (error) {
      attempts.set(each, { status: 'failed', problem: problemOf(error), untouched: true });
    }
  }
  return effects;
}

export async function uninstall<T extends Leaving>(
  job: BrewJob<T>,
  leaving: readonly T[],
): Promise<Map<T, Attempt>> {
  const { machine, type } = job;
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

  const copies = await keepApps(job, going(), attempts);
  const names = new Set(going().flatMap(({ actual }) => actual?.name ?? []));
  if (names.size === 0) return attempts;
  // Without --force, a formula's older versions stay, and a cask whose app is gone is refused.
  const force = type === 'formula' || going().some(({ actual }) => actual?.flaws.some(isBroken));
  const completion = await job.brew(
    'uninstall',
    `--${type}`,
    ...(force ? ['--force'] : []),
    ...names,
  );
  const shelf = openShelf(machine, type);
  for (const each of going()) {
    const isGone = !shelf.find(each.actual?.name ?? '');
    const effect = copies.get(each);
    const attempt: Attempt = isGone
      ? { status: 'tried' }
      : { status: 'failed', problem: brewProblem(`uninstall ${each.key}`, completion) };
    if (effect) await settleCopies(machine, job.tools.writer, effect, isGone);
    // An undo records no effect, so the notes at the end of its run cannot tell of its copies.
    const notes = effect && !job.amend ? keptNotes(machine, effect) : [];
    attempts.set(each, notes.reduce(withRemark, attempt));
  }
  return attempts;
}
