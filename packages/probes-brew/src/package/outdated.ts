import { lastLines, type Machine, type Problem } from '@niwa/model';
import * as z from 'zod';
import { askBrew } from '../homebrew/brew.ts';
import { shortName } from '../homebrew/names.ts';
import type { PackageType } from './package.ts';

const outdated = z.array(z.object({ name: z.string(), current_version: z.string() }));

type Answer =
  | { readonly versions: Map<string, string>; readonly problem?: undefined }
  /** `isRefusal` says that brew ran and gave an error, which one package may be the cause of. */
  | { readonly versions?: undefined; readonly problem: Problem; readonly isRefusal: boolean };

export interface OutdatedAnswers {
  /** By name, the version that brew has for each package that is behind. */
  readonly versions: ReadonlyMap<string, string>;
  /** By name, why brew has no answer. */
  readonly problems: ReadonlyMap<string, Problem>;
  /** `versions` also covers the packages that were not asked about. */
  readonly isWhole: boolean;
}

/** Asks about `names`, or with none about all that brew can load. It may refresh brew's data first. */
export async function askOutdated(
  machine: Machine,
  type: PackageType,
  names: readonly string[] = [],
): Promise<Answer> {
  const args = ['outdated', '--json=v2', `--${type}`, ...names];
  const { code, failure, stdout, stderr } = await askBrew(machine, args);
  try {
    const packages = outdated.parse(JSON.parse(stdout)[type === 'cask' ? 'casks' : 'formulae']);
    return {
      versions: new Map(packages.map((each) => [shortName(each.name), each.current_version])),
    };
  } catch {
    const problem = {
      message: `brew could not say what is newer: ${failure ?? 'its answer is not the expected JSON'}`,
      output: lastLines(stderr),
      remedy: 'See that `brew outdated` works.',
    };
    return { problem, isRefusal: !!code };
  }
}

/**
 * brew's whole list leaves out, in silence, what it cannot load, so the names that it lacks are
 * asked about again. One such name spoils a question, which is then halved until that name is alone.
 */
export async function askOutdatedOf(
  machine: Machine,
  type: PackageType,
  names: readonly string[],
): Promise<OutdatedAnswers> {
  const whole = await askOutdated(machine, type);
  const versions = new Map(whole.versions);
  const problems = new Map<string, Problem>();
  const note = async (asked: readonly string[], answer: Answer): Promise<void> => {
    for (const [name, version] of answer.versions ?? []) versions.set(name, version);
    if (!answer.problem) return;
    const half = Math.ceil(asked.length / 2);
    if (answer.isRefusal && asked.length > 1) {
      for (const part of [asked.slice(0, half), asked.slice(half)])
        await note(part, await askOutdated(machine, type, part));
    } else {
      for (const name of asked) problems.set(name, answer.problem);
    }
  };
  const unlisted = names.filter((name) => !versions.has(name));
  const isOutOfReach = whole.problem && !whole.isRefusal;
  if (unlisted.length > 0)
    await note(unlisted, isOutOfReach ? whole : await askOutdated(machine, type, unlisted));
  return { versions, problems, isWhole: !whole.problem };
}
