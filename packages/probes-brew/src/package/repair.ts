// What is done about a package that has its receipt, and is still not what was declared.
import type { Attempt, Completion } from '@niwa/model';
import { brewProblem } from '../homebrew/brew.ts';
import { findInstallation } from '../homebrew/installation.ts';
import { fullName } from '../homebrew/names.ts';
import { GuardedInstall, lookUpCasks } from './adoption.ts';
import { mindedFlaw } from './flaws.ts';
import type { BrewJob, WantedPackage } from './job.ts';
import { judgeInstall, MENDINGS, stillFlawed } from './mending.ts';
import { askOutdated } from './outdated.ts';
import type { Package } from './package.ts';
import { openShelf } from './shelf.ts';

/**
 * brew has only the current version of a formula, which it installs with the options that it had.
 * Where that is newer, `reinstall` would delete the old keg, and `upgrade` leaves it.
 */
async function installAfresh<T>(
  { machine, brew }: BrewJob<T>,
  found: Package,
): Promise<Completion> {
  const { versions } = await askOutdated(machine, 'formula', [found.name]);
  return brew(versions?.has(found.name) ? 'upgrade' : 'reinstall', '--formula', fullName(found));
}

async function reinstall<T extends WantedPackage>(
  job: BrewJob<T>,
  change: T,
  found: Package,
): Promise<Attempt> {
  const name = fullName(found);
  if (job.type === 'cask') {
    const [info = { status: 'untried' }] = (await lookUpCasks(job, [change], () => name)).values();
    return 'status' in info ? info : new GuardedInstall(job, change, info).reinstall(found);
  }
  const completion = await installAfresh(job, found);
  const failed: Attempt = {
    status: 'failed',
    problem: brewProblem(`reinstall ${name}`, completion),
    alone: true,
  };
  const now = job.shelf.find(found.name);
  if (!now) return failed;
  const attempt = await judgeInstall(job, change, now, completion);
  // After a failure the old keg is back, and looks as whole as it did before. A link that the line does not want may fail.
  const hasOnlyNotLinked = completion.stderr.includes('`brew link` step did not complete');
  return attempt.status === 'tried' && completion.failure && !hasOnlyNotLinked ? failed : attempt;
}

async function mend<T extends WantedPackage>(
  job: BrewJob<T>,
  change: T,
  found: Package,
): Promise<Attempt> {
  const flaw = mindedFlaw(found.flaws, change.declared);
  if (!flaw) return { status: 'tried' };
  if (job.tools.signal?.aborted) return { status: 'untried' };
  const mending = MENDINGS[flaw];
  if (!mending) return reinstall(job, change, found);

  const completion = await mending(job, found);
  const now = job.shelf.find(found.name) ?? found;
  if (!now.flaws.includes(flaw)) return mend(job, change, now);
  // The program itself is gone, and not just its link.
  return flaw === 'lacks-program'
    ? reinstall(job, change, now)
    : stillFlawed(flaw, now, completion);
}

export async function repair<T extends WantedPackage>(
  job: BrewJob<T>,
  change: T,
  found: Package,
): Promise<Attempt> {
  if (!change.unfinished) return mend(job, change, found);
  if (job.tools.signal?.aborted) return { status: 'untried' };
  return reinstall(job, change, found);
}

/**
 * An install that was killed before its package had a receipt may have been at work on a dependency,
 * which brew has now taken for whole. brew installs one formula at a time, so that can only be the
 * newest of those that were there `before`. Returns a failure, with the change that it belongs to.
 */
export async function redoLastDependency<T extends WantedPackage>(
  job: BrewJob<T>,
  redone: readonly T[],
  before: ReadonlyMap<string, string>,
): Promise<[T, Attempt] | undefined> {
  if (redone.length === 0) return undefined;
  const { machine, shelf } = job;
  const { cellar } = findInstallation(machine);
  const timeOf = ([name, version]: [string, string]): number =>
    machine.files.stat(`${cellar}/${name}/${version}/INSTALL_RECEIPT.json`)?.changed ?? 0;
  const [name = ''] = [...before].sort((a, b) => timeOf(b) - timeOf(a))[0] ?? [];
  const change = redone.find(({ key }) => shelf.find(key)?.needs.formula.includes(name));
  const dependency = change && openShelf(machine, 'formula').find(name);
  if (!dependency) return undefined;
  const completion = await installAfresh(job, dependency);
  const problem = brewProblem(`reinstall ${name}, which it needs`, completion);
  return completion.failure ? [change, { status: 'failed', problem, alone: true }] : undefined;
}
