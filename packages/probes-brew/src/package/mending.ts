// The repairs that need no reinstall, and the verdict on a package that brew has just installed.
import path from 'node:path';
import { ensureFolder } from '@niwa/files';
import type { Attempt, Completion } from '@niwa/model';
import { brewProblem } from '../homebrew/brew.ts';
import { findInstallation } from '../homebrew/installation.ts';
import { familyOf, fullName } from '../homebrew/names.ts';
import { FLAWS, mindedFlaw } from './flaws.ts';
import { askInfo } from './info.ts';
import type { BrewJob, WantedPackage } from './job.ts';
import { kegOnlyMark, markUnfinished, setMark } from './marks.ts';
import type { Package } from './package.ts';
import { missingDependencies } from './receipts.ts';
import { caveatsOf, postInstallFailed, withRemark } from './remarks.ts';
import { openShelf } from './shelf.ts';
import type { Flaw } from './spec.ts';
import { refusalOf } from './upstream.ts';

type Job = Omit<BrewJob<never>, 'amend'>;
/** It gives the call of brew that would explain a failure, if it made one. */
type Mending = (job: Job, found: Package) => Promise<Completion | undefined>;

const link: Mending = async ({ brew }, found) => {
  const name = fullName(found);
  if (!found.kegOnly) return brew('link', name);
  // No command makes only the `opt` link, but unlinking leaves it.
  const completion = await brew('link', '--force', name);
  await brew('unlink', name);
  return completion;
};

/** brew leaves `llvm@18` unlinked even on a new Mac, since `llvm` is keg-only too. */
const linkVersion: Mending = async ({ machine, tools, brew }, found) => {
  const family = fullName({ ...found, name: familyOf(found.name) });
  const { completion, infos } = await askInfo(machine, 'formula', [family]);
  if (completion.failure && refusalOf(completion)?.status !== 'gone') return completion;
  // An alias may lead back to a version, which says nothing.
  const isKegOnly = infos.some(
    ({ names, kegOnly }) => kegOnly && names[0] === familyOf(found.name),
  );
  if (!isKegOnly) return brew('link', '--force', fullName(found));
  setMark(machine, tools.writer, kegOnlyMark(machine, found.name), true);
  return undefined;
};

/**
 * brew can only unlink all of a formula and link it again, which leaves none of its programs if one
 * name is taken, and can only reinstall a cask. So niwa makes each link as brew would.
 */
const linkPrograms: Mending = async ({ machine, type, tools: { writer } }, { lostLinks }) => {
  for (const [file, program] of lostLinks) {
    if (!machine.files.follow(program)) continue;
    ensureFolder(machine.files, writer.files, path.dirname(file), 0o755);
    const folder = machine.files.realPath(path.dirname(file));
    // A link that leads nowhere may be in the way.
    writer.files.remove(file);
    writer.files.link(file, type === 'cask' ? program : path.relative(folder, program));
  }
  return undefined;
};

const installDependencies: Mending = async (job, found) => {
  const formulae = openShelf(job.machine, 'formula');
  const { prefix } = findInstallation(job.machine);
  const absent: string[] = [];
  let completion: Completion | undefined;
  for (const { name } of missingDependencies(job.machine, prefix, found)) {
    const detached = formulae.find(name);
    if (detached) completion = await link(job, detached);
    else absent.push(name);
  }
  return absent.length > 0
    ? job.brew('install', '--formula', '--as-dependency', ...absent)
    : completion;
};

/** A flaw that is not here takes a reinstall. */
export const MENDINGS: Readonly<Partial<Record<Flaw, Mending>>> = {
  detached: link,
  unlinked: link,
  unforced: ({ brew }, found) => brew('link', '--force', fullName(found)),
  linked: ({ brew }, found) => brew('unlink', fullName(found)),
  'unlinked-version': linkVersion,
  'lacks-program': linkPrograms,
  'lacks-dependency': installDependencies,
  unrequested: ({ brew }, found) =>
    brew('tab', '--installed-on-request', '--formula', fullName(found)),
  async unfinished({ machine, tools, brew }, found) {
    const completion = await brew('postinstall', fullName(found));
    markUnfinished(machine, tools.writer, found, !!completion.failure);
    return completion;
  },
};

/** No option of `brew install` sees to these. */
const AFTER_INSTALL: readonly Flaw[] = [
  'linked',
  'unforced',
  'unlinked-version',
  'lacks-program',
  'unrequested',
];

export function stillFlawed(
  flaw: Flaw,
  { name }: Package,
  completion: Completion | undefined,
): Attempt {
  const problem = completion && brewProblem(`install ${name}`, completion);
  const reinstall = `Run \`brew reinstall ${name}\`.`;
  const unblock = `See what \`brew link ${name}\` finds in its way, or declare it with link = false.`;
  const remedies: Partial<Record<Flaw, string>> = {
    detached: reinstall,
    unlinked: unblock,
    'unlinked-version': unblock,
    'lacks-program': reinstall,
    'lacks-dependency': `Correct what brew reports, or run \`brew reinstall ${name}\`.`,
    unforced: `See what \`brew link --force ${name}\` finds in its way.`,
    unfinished: `Correct what \`brew postinstall ${name}\` reports, then run niwa again.`,
  };
  const message = `it is installed, but ${FLAWS[flaw].state}`;
  return {
    status: 'failed',
    alone: true,
    // brew exits 1 when a step has failed, and with another status or none when it is interrupted.
    ranToEnd: !completion || completion.code === 0 || completion.code === 1,
    problem: { message, output: problem?.output, remedy: remedies[flaw] ?? problem?.remedy },
  };
}

/** A package that is there but flawed has failed, though most of what needs it can go ahead. */
export async function judgeInstall(
  job: Job,
  { declared }: WantedPackage,
  found: Package,
  completion: Completion,
): Promise<Attempt> {
  const { name } = found;
  for (const flaw of AFTER_INSTALL) {
    const now = job.shelf.find(name);
    if (now?.flaws.includes(flaw) && mindedFlaw([flaw], declared)) await MENDINGS[flaw]?.(job, now);
  }
  markUnfinished(job.machine, job.tools.writer, found, postInstallFailed(name, completion));
  const flaw = mindedFlaw(job.shelf.find(name)?.flaws ?? [], declared);
  const attempt: Attempt = flaw ? stillFlawed(flaw, found, completion) : { status: 'tried' };
  return withRemark(attempt, caveatsOf(name, completion));
}
