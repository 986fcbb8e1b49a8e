import { type Finding, type Line, MANY_TESTS, overridden, placeOf } from '@niwa/kind/importing';
import { anyOf, type Condition, given, ON_A_MAC, questionsOf } from '@niwa/model';
import { likelyGuard, unguarded } from './guards.ts';

/** A finding, with what it takes to weigh it against the others. */
export interface Entry
  extends Finding,
    Pick<Line, 'key' | 'fills' | 'edits' | 'brings' | 'checks'> {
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
  if (text === MANY_TESTS) return 'it depends on more tests than one `if` should hold';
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

/** A path, and each folder above it. */
function lineage(path: string): string[] {
  return path.split('/').map((_, at, names) => names.slice(0, at + 1).join('/'));
}

/** What a later line undoes is not what the script leaves, and to clear a path for one is needless. */
function lasting(entries: readonly Entry[]): Entry[] {
  const later = new Map<string | undefined, Condition[]>();
  const [filled, used, cleared] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const kept = entries.toReversed().flatMap((entry): Entry[] => {
    const { clears, key, form, fills, edits, when = true } = entry;
    if (clears?.mayBeNeedless && clears.paths.every((path) => filled.has(path))) return [];
    for (const path of clears?.paths ?? []) if (!used.has(path)) cleared.add(path);
    if (!form) return [entry];
    if (edits && (filled.has(edits) || cleared.has(edits)))
      return [listed(entry, 'a later line replaces that file, or takes it away')];
    if (fills) {
      if (lineage(fills).some((path) => cleared.has(path)))
        return [listed(entry, 'a later line takes it away again')];
      filled.add(fills);
      for (const path of lineage(fills)) used.add(path);
    }
    const others = later.get(key ?? fills) ?? [];
    const left = others.reduce(
      (rest, where) => rest.flatMap((each) => overridden(each, where)),
      [entry],
    );
    if (key !== undefined && left.length > 0) later.set(key, [...others, when]);
    return left;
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
    edits,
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
  return merged(lasting(unguarded(entries).map(weighed)).map(weighed)).map(findingOf);
}
