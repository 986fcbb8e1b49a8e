import { type Finding, type Line, overridden, placeOf } from '@niwa/kind/importing';
import { anyOf, below, type Condition, given, ON_A_MAC, questionsOf } from '@niwa/model';
import { likelyGuard, unguarded } from './guards.ts';

/** A finding, with what it takes to weigh it against the others. */
export interface Entry extends Finding, Pick<Line, 'key' | 'fills' | 'brings' | 'checks'> {
  readonly program?: string;
  readonly macOnly?: boolean;
  readonly isUnreached?: boolean;
  readonly clears?: { readonly paths: readonly string[]; readonly mayBeNeedless: boolean };
}

/** Why no config can ask a condition. Empty, if one can. */
export function doubtOf(when: Condition): string {
  if (when === false) return 'it runs on no machine that niwa does';
  const text = questionsOf(when)
    .flatMap(([question]) => ('unknown' in question ? question.unknown : []))
    .at(-1);
  if (text === undefined) return '';
  const short = text.replace(/\s+/g, ' ').replace(/(?<=^.{60}).{2,}/, '…');
  return `it depends on \`${short}\`, which a config cannot ask`;
}

const listed = (entry: Entry, reason: string): Entry => ({
  ...entry,
  form: undefined,
  caveat: undefined,
  reason,
});

function weighed(entry: Entry): Entry {
  if (!entry.form) return entry;
  const guard = likelyGuard(entry);
  const reason =
    doubtOf(entry.when ?? true) ||
    (guard && `it is done only while ${guard} is missing, and may be what brings that`);
  return reason ? listed(entry, reason) : entry;
}

/** What a later line undoes is not what the script leaves, and to clear a path for one is needless. */
function lasting(entries: readonly Entry[]): Entry[] {
  const later = new Map<string | undefined, Condition>();
  const [filled, cleared]: [string[], string[]] = [[], []];
  const kept = entries.toReversed().flatMap((entry): Entry[] => {
    const { clears, key, form, when = true } = entry;
    if (clears) {
      const isFilled = (path: string): boolean =>
        filled.some((each) => below(path, each) !== undefined);
      if (clears.mayBeNeedless && clears.paths.every((path) => filled.includes(path))) return [];
      cleared.push(...clears.paths.filter((path) => !isFilled(path)));
    }
    const target = form && entry.fills;
    if (target && cleared.some((path) => below(path, target) !== undefined))
      return [listed(entry, 'a later line takes it away again')];
    if (target) filled.push(target);
    if (!form) return [entry];
    const where = later.get(key ?? target) ?? false;
    if (key !== undefined) later.set(key, anyOf(where, when));
    return overridden(entry, where);
  });
  return kept.reverse();
}

/** A line that is met again, on other machines or in another turn, is still one. */
function merged(entries: readonly Entry[]): Entry[] {
  const byKey = new Map<string | Entry, Entry>();
  for (const entry of entries) {
    const { text, form, reason, when = true } = entry;
    const key =
      form || reason || entry.needless
        ? JSON.stringify([placeOf(entry), text, form, reason])
        : entry;
    const first = byKey.get(key);
    byKey.set(
      key,
      first && form ? { ...first, when: anyOf(first.when ?? true, when) } : (first ?? entry),
    );
  }
  return [...byKey.values()];
}

function findingOf(entry: Entry): Finding {
  const {
    key,
    fills,
    brings,
    checks,
    program,
    macOnly,
    isUnreached,
    clears,
    when = true,
    ...finding
  } = entry;
  if (!finding.form) return finding;
  const left = macOnly ? given(ON_A_MAC, when) : when;
  if (left === false) return listed(finding, 'it is for Linux, where niwa has no such thing');
  return left === true ? finding : { ...finding, when: left };
}

/** What a script leaves in the end, and on which machines. */
export function settled(entries: readonly Entry[]): Finding[] {
  return merged(lasting(unguarded(entries).map(weighed))).map(findingOf);
}
