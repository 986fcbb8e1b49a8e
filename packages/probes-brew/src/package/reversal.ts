import { inTurn, versionRemark } from '@niwa/kind';
import { type Attempt, effectName, groupBy, problemOf, type Reversal } from '@niwa/model';
import { brewProblem } from '../homebrew/brew.ts';
import { fullName } from '../homebrew/names.ts';
import { ADOPTED, copiesOf, REPAIRED, REPLACED, wasLinked } from './effects.ts';
import { Installer } from './installer.ts';
import type { BrewJob } from './job.ts';
import type { Package } from './package.ts';
import { withRemark } from './remarks.ts';
import { hasCopy, putBack, restore } from './safekeeping.ts';
import type { Flaw } from './spec.ts';
import { uninstall } from './uninstall.ts';

type UndoJob = BrewJob<Reversal<Package>>;

/** Only a link and a mark are taken back: nobody wants an app deleted again. */
const UNREPAIRS: Partial<Record<Flaw, readonly string[]>> = {
  unlinked: ['unlink'],
  'unlinked-version': ['unlink'],
  unforced: ['unlink'],
  linked: ['link', '--force'],
  unrequested: ['tab', '--no-installed-on-request', '--formula'],
};

async function unrepair({ brew }: UndoJob, { step, actual }: Reversal<Package>): Promise<Attempt> {
  if (!actual) return { status: 'needless', note: 'it has been uninstalled since' };
  const flaw = step.found?.spec.flaw;
  const args = flaw && UNREPAIRS[flaw];
  const wasLeftUnlinked = flaw === 'unlinked-version' && !actual.flaws.includes('linked');
  if (!args || wasLeftUnlinked) return { status: 'needless', note: 'niwa only repaired it' };
  const completion = await brew(...args, fullName(actual));
  return completion.failure
    ? { status: 'failed', problem: brewProblem(`${args[0]} ${actual.name}`, completion) }
    : { status: 'tried' };
}

/** Uninstalls a cask that took the place of a person's own app, and brings that app back. */
async function unreplace(job: UndoJob, reversal: Reversal<Package>): Promise<Attempt> {
  const { machine, tools } = job;
  const copies = copiesOf(reversal.step.effect);
  if (!copies.every((copy) => hasCopy(machine, copy)))
    return { status: 'needless', note: 'the app that it replaced is missing from the archive' };
  const attempt = (await uninstall(job, [reversal])).get(reversal) ?? { status: 'tried' };
  if (attempt.status !== 'tried') return attempt;
  for (const copy of copies) await putBack(machine, tools.writer, copy);
  return withRemark(attempt, 'the app that it replaced is back');
}

/** Makes a package that has just been installed again more like the one that was removed. */
async function asRemoved(
  job: UndoJob,
  { key, step }: Reversal<Package>,
): Promise<string | undefined> {
  const now = job.shelf.find(key);
  if (!now) return undefined;
  const linked = wasLinked(step.effect);
  if (linked !== undefined && linked !== now.flaws.includes('linked')) {
    const { failure } = await job.brew(
      ...(linked ? ['link', '--force'] : ['unlink']),
      fullName(now),
    );
    if (failure) return `brew could not ${linked ? 'link' : 'unlink'} it, as it was`;
  }
  // Under the record of a newer version, the old app would never be upgraded.
  if (versionRemark(step, now.version)) return undefined;
  for (const copy of copiesOf(step.effect)) await restore(job.machine, job.tools.writer, copy);
  return undefined;
}

export async function reversePackages(
  job: UndoJob,
  reversals: readonly Reversal<Package>[],
): Promise<Map<Reversal<Package>, Attempt>> {
  const did = groupBy(reversals, ({ step }) => {
    if (step.made === null) return 'removed';
    const effect = effectName(step.effect);
    return [ADOPTED, REPAIRED, REPLACED].includes(effect) ? effect : 'installed';
  });
  const attempts = new Map([
    ...(await inTurn(did.get(ADOPTED) ?? [], () => {
      return { status: 'needless', note: 'it was there before niwa adopted it' };
    })),
    ...(await inTurn(did.get(REPAIRED) ?? [], (each) => unrepair(job, each))),
    ...(await inTurn(did.get(REPLACED) ?? [], (each) => unreplace(job, each))),
    ...(await uninstall(job, did.get('installed') ?? [])),
  ]);
  for (const [reversal, attempt] of await new Installer(job).install(did.get('removed') ?? [])) {
    const shortfall =
      attempt.status === 'tried'
        ? await asRemoved(job, reversal).catch((error: unknown) => problemOf(error).message)
        : undefined;
    const version = versionRemark(reversal.step, job.shelf.find(reversal.key)?.version);
    attempts.set(reversal, [version, shortfall].reduce(withRemark, attempt));
  }
  return attempts;
}
