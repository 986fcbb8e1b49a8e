// A git key with several values may have an include, or another key that it outranks, between them. A
// Luau table has each name once, so the values further down are entries of their own: `include.path #2`.
import type { Value } from '@niwa/model';
import { type FileLayout, type Member, withFloors } from '../shared/lineup.ts';
import { asGitValue, foldGitName, gitMember, gitValues } from './git-names.ts';

const FURTHER = / #\d+$/;

/** The name of the key that an entry of a line's table gives values to. */
export const keyOfEntry = (entry: string): string => entry.replace(FURTHER, '');

export const furtherEntry = (name: string, run: number): string => `${name} #${run + 1}`;

/** For each key whose values lie in several runs, the index of the first value of each. */
export type RunStarts = ReadonlyMap<string, readonly number[]>;

/** A run ends where a member that must stay between two values lies between them. */
export function runStartsIn(members: readonly Member[]): RunStarts {
  const indices = new Map(members.map(({ id }, at) => [id, at]));
  const runs = new Map<string, number[]>();
  for (const [{ id }, floor] of withFloors(members, (each) => indices.get(each))) {
    const [name = '', nth] = id.split('\n');
    if (nth !== undefined && floor.member?.id !== gitMember(name, Number(nth) - 1).id)
      runs.set(name, [...(runs.get(name) ?? [0]), Number(nth)]);
  }
  return runs;
}

/** A key's values as the entries of a line's table. */
export function entriesOfRuns(name: string, value: Value, runs: RunStarts): [string, Value][] {
  const [starts, values] = [runs.get(foldGitName(name)), gitValues(value)];
  if (!starts) return [[name, value]];
  return starts.map((start, run) => [
    run === 0 ? name : furtherEntry(name, run),
    asGitValue(values.slice(start, starts[run + 1])),
  ]);
}

/** Where the first value of an entry lies in the file. */
export function positionOfEntry(
  entry: string,
  runs: RunStarts,
  layout: FileLayout,
): number | undefined {
  const name = foldGitName(keyOfEntry(entry));
  const run = Number(FURTHER.exec(entry)?.[0].slice(2) ?? 1) - 1;
  const nth = run === 0 ? 0 : runs.get(name)?.[run];
  return nth === undefined ? undefined : layout([])(gitMember(name, nth).id);
}
