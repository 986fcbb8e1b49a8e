import type {
  Attempt,
  Completion,
  Installed,
  Machine,
  Move,
  Newer,
  Problem,
  Tools,
  Upgrading,
} from '@niwa/model';
import { brewProblem, upgradeCommand } from '../homebrew/brew.ts';
import { waitForEarlierBrew } from '../homebrew/earlier-brew.ts';
import { fullName, shortName } from '../homebrew/names.ts';
import { KINDS } from './calls.ts';
import { FLAWS, mindedFlaw } from './flaws.ts';
import { askInfo } from './info.ts';
import { markUnfinished } from './marks.ts';
import { oldKegs } from './old-kegs.ts';
import { askOutdatedOf, type OutdatedAnswers } from './outdated.ts';
import type { Package, PackageType, Shelf } from './package.ts';
import { caveatsOf, complaintOf, postInstallFailed, withRemark } from './remarks.ts';
import { dependenciesOf, openShelf } from './shelf.ts';
import type { Spec } from './spec.ts';

const HALF_UPGRADED: Problem = {
  message: 'an upgrade of it was cut short',
  remedy: 'Run `niwa apply`, which repairs it.',
};

/** The whole shelf, since brew moves more than it is asked to. */
function inventory(
  machine: Machine,
  type: PackageType,
  names: readonly string[],
): Map<string, Installed> {
  const shelf = openShelf(machine, type);
  // An upgrade may rename a package, which then still goes by the name that it was asked for by.
  const asked = new Map(names.map((name) => [shelf.canonical(name), name]));
  return new Map(
    Array.from(shelf.versions(), ([name, version]) => [
      asked.get(name) ?? name,
      {
        version,
        needs:
          type === 'formula' ? dependenciesOf(shelf, name).map((each) => shortName(each.name)) : [],
      },
    ]),
  );
}

function fullNames(shelf: Shelf, names: Iterable<string>): string[] {
  return Array.from(names, (name) => fullName(shelf.find(name) ?? { name }));
}

/** What is to be said of those of `names` that are not simply current. */
function offered(
  shelf: Shelf,
  names: readonly string[],
  { versions, problems }: OutdatedAnswers,
): Map<string, Newer> {
  const newer = new Map<string, Newer>();
  for (const name of names) {
    const [to, problem, found] = [versions.get(name), problems.get(name), shelf.find(name)];
    if (found?.flaws.includes('half-upgraded')) newer.set(name, { problem: HALF_UPGRADED });
    else if (problem) newer.set(name, { problem });
    else if (to !== undefined) newer.set(name, found?.pinned ? { to, held: 'pinned' } : { to });
  }
  return newer;
}

function unheld(newer: ReadonlyMap<string, Newer>): string[] {
  return [...newer].flatMap(([name, each]) => ('problem' in each || each.held ? [] : name));
}

function judge(
  { name, from }: Move,
  before: Package | undefined,
  now: Package | undefined,
  completion: Completion,
): Attempt {
  const problem = brewProblem(`upgrade ${name}`, completion);
  // A brew that was killed may have been anywhere in the new version's install.
  if (!now || now.version === from || completion.code === undefined)
    return { status: 'failed', problem };
  const fresh = now.flaws.filter((each) => each === 'unfinished' || !before?.flaws.includes(each));
  // Only its line, which is not known here, says whether a cask's programs are to be linked.
  const flaw = mindedFlaw(fresh, { spec: { args: ['--no-binaries'] } });
  if (!flaw) return { status: 'tried', note: caveatsOf(name, completion) };
  const message = `it is at ${now.version}, but ${FLAWS[flaw].state}`;
  const remedy = 'Correct what brew reports and run `niwa apply`, which repairs it.';
  return {
    status: 'failed',
    problem: { ...problem, message, remedy },
    ranToEnd: completion.code <= 1,
  };
}

/** One call for all: brew goes on past a package that fails, and the disk says which moved. */
async function upgrade(
  machine: Machine,
  type: PackageType,
  moves: readonly Move[],
  { writer, signal }: Tools,
): Promise<Map<Move, Attempt>> {
  await waitForEarlierBrew(machine);
  const shelf = openShelf(machine, type);
  const before = new Map(moves.map(({ name }) => [name, shelf.find(name)]));
  const command = upgradeCommand(`--${type}`, ...fullNames(shelf, before.keys()));
  const completion = await writer.run({ ...command, signal, mayPrompt: type === 'cask' });
  for (const [name, version] of openShelf(machine, 'formula').versions())
    if (postInstallFailed(name, completion))
      markUnfinished(machine, writer, { name, version }, true);

  const attempts = new Map(
    moves.map((move) => [
      move,
      judge(move, before.get(move.name), shelf.find(move.name), completion),
    ]),
  );
  // With all of them there, what brew complains of is something that it did on the way.
  const [first] = attempts;
  if (first && [...attempts.values()].every(({ status }) => status === 'tried'))
    attempts.set(first[0], withRemark(first[1], complaintOf(completion)));
  return attempts;
}

function shared(
  machine: Machine,
  type: PackageType,
): Pick<Upgrading<Spec>, 'nameOf' | 'installed' | 'apply'> {
  return {
    nameOf({ key, context }) {
      const shelf = openShelf(machine, type);
      return shelf.find(key)?.name ?? shelf.canonical(context ?? key);
    },
    installed: async (names) => inventory(machine, type, names),
    apply: (moves, tools) => upgrade(machine, type, moves, tools),
  };
}

export function formulaUpgrades(machine: Machine): Upgrading<Spec> {
  return {
    ...shared(machine, 'formula'),
    wayBack: oldKegs(machine),
    async newer(names) {
      const shelf = openShelf(machine, 'formula');
      const answers = await askOutdatedOf(machine, 'formula', names);
      const outdated = answers.versions;
      const newer = offered(shelf, names, answers);
      // brew trusts for good a package that it is given by its whole name, even in a dry run.
      const moving = unheld(newer);
      if (
        moving.length === 0 ||
        (answers.isWhole && [...outdated.keys()].every((name) => newer.has(name)))
      )
        return newer;
      // Only its text says which dependencies and dependents follow. A failure is left for the real run.
      const { stdout } = await machine.query(upgradeCommand('--formula', '--dry-run', ...moving));
      for (const [, listed = '', shown] of stdout.matchAll(/^(\S+) +\S+ +-> (\S+)/gm)) {
        const name = shortName(listed);
        const to = answers.isWhole ? outdated.get(name) : shown;
        if (to !== undefined && !newer.has(name)) newer.set(name, { to });
      }
      return newer;
    },
  };
}

export function caskUpgrades(machine: Machine): Upgrading<Spec> {
  return {
    ...shared(machine, 'cask'),
    disturbs: [KINDS.formula],
    wayBack: 'brew deletes the old version',
    async newer(names) {
      const shelf = openShelf(machine, 'cask');
      const answers = await askOutdatedOf(machine, 'cask', names);
      const newer = offered(shelf, names, answers);
      const moving = unheld(newer);
      if (moving.length === 0) return newer;
      // brew upgrades whatever is named, and could put an older app in place of one that updated itself.
      const { completion, infos } = await askInfo(machine, 'cask', fullNames(shelf, moving));
      for (const name of moving) {
        const info = infos.find(({ names }) => names.includes(name));
        const to = answers.versions.get(name);
        if (!info) newer.set(name, { problem: brewProblem(`look up ${name}`, completion) });
        else if (info.updatesItself) newer.set(name, { to, held: 'it updates itself' });
        else if (to === 'latest') newer.set(name, { held: 'it has no version to compare' });
      }
      return newer;
    },
  };
}
