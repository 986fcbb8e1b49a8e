import { isSealedAway } from '@niwa/journal';
import {
  type Actual,
  actualOf,
  areWellFormed,
  type Declaration,
  decide,
  equivalent,
  groupBy,
  holds,
  type Kind,
  NiwaError,
  type Observation,
  type PlanItem,
  problemOf,
  type ReadOptions,
  type Resource,
  type Resumption,
  type State,
  type Verdict,
  verdictOf,
} from '@niwa/model';
import type { Context } from './context.ts';
import { DAMAGED_RECORD, observeSound } from './observe.ts';
import { UNFINISHED_NOTE } from './unfinished.ts';

type Unjudged = Omit<PlanItem, keyof Verdict>;

const NO_NOTES: readonly string[] = [];

const MAC_ONLY: Observation = { status: 'skipped', problem: { message: 'macOS only' } };

/** Only macOS and its apps read what is in a Library folder, whichever kind would put it there. */
function isInMacFolder({ machine, kinds }: Context, { kind, key }: Declaration): boolean {
  if (machine.platform === 'darwin') return false;
  return /^~?\/Library(\/|$)/.test(key) && !!kinds.find(kind)?.identity?.occupies;
}

function verdictOn(
  kind: Kind,
  { identity, declared, acknowledged, unfinished }: Unjudged,
  actual: Actual | undefined,
  readOptions: ReadOptions,
): Verdict<State> {
  const { key } = declared;
  const agrees = !!actual && holds(kind, declared, actual, { key, acknowledged });
  const present = !!actual && !(agrees && actual.inactive);
  // Without the record, a person's change cannot be told from pending work.
  const lacksRecord = (): boolean =>
    !agrees && !acknowledged && isSealedAway(readOptions.acknowledged, identity);
  return decide(
    { declared: true, actual: present, acknowledged: acknowledged !== undefined },
    actual && {
      actualIsDeclared: agrees,
      actualIsAcknowledged: !!acknowledged && holds(kind, acknowledged, actual, { key }),
      declaredIsAcknowledged: !!acknowledged && equivalent(kind, key, declared, acknowledged),
      precious: kind.read.precious?.(actual) || lacksRecord(),
      unfinished,
    },
  );
}

function judged(
  { kinds }: Context,
  lookup: Unjudged,
  observation: Observation,
  readOptions: ReadOptions,
): PlanItem {
  if ('problem' in observation) {
    const { status, ...why } = observation;
    return { ...lookup, ...verdictOf(why.problem.guarded ? 'skipped' : status), ...why };
  }
  const actual = actualOf(observation);
  const kind = kinds.get(lookup.declared.kind);
  const { state, apply, pull } = verdictOn(kind, lookup, actual, readOptions);
  let { notes } = lookup;
  if (apply === 'act' && actual && lookup.unfinished) notes = [...notes, UNFINISHED_NOTE];
  if (apply === 'act' && kind.dialog?.on === 'write') notes = [...notes, kind.dialog.notice];
  return Object.assign(lookup, { actual, state, apply, pull, notes });
}

/** Adds what a declaration comes to here. Only a kind that has to wait for something gives a promise. */
function resolve(
  { kinds }: Context,
  lookup: Unjudged,
  readOptions: ReadOptions,
  fail: (error: unknown) => void,
): Promise<unknown> | undefined {
  const { winner, acknowledged } = lookup;
  try {
    const kind = kinds.get(winner.kind);
    if (!areWellFormed(kind, acknowledged)) throw new NiwaError('journal', DAMAGED_RECORD);
    const resolved = kind.read.resolve?.(winner, acknowledged, readOptions);
    if (resolved instanceof Promise)
      return resolved.then((done) => Object.assign(lookup, done), fail);
    Object.assign(lookup, resolved);
  } catch (error) {
    fail(error);
  }
  return undefined;
}

/** Gathers the three states of each resource and looks up the verdict. No kind waits for another. */
export async function assess(
  context: Context,
  resources: readonly Resource[],
  readOptions: ReadOptions,
  resumption?: Resumption,
): Promise<PlanItem[]> {
  const lookups = resources.map(({ identity, declarations, winner }): Unjudged => {
    const acknowledged = readOptions.acknowledged.get(identity);
    const { key } = winner;
    const unfinished = readOptions.unfinished?.has(identity);
    return {
      identity,
      declarations,
      winner,
      key,
      declared: winner,
      acknowledged,
      unfinished,
      notes: NO_NOTES,
    };
  });
  const items = new Map<Unjudged, PlanItem>();
  const waiting: [kind: string, Promise<unknown>][] = [];
  for (const lookup of lookups) {
    if (isInMacFolder(context, lookup.winner)) {
      items.set(lookup, judged(context, lookup, MAC_ONLY, readOptions));
      continue;
    }
    const resolving = resolve(context, lookup, readOptions, (error) =>
      items.set(
        lookup,
        judged(context, lookup, { status: 'unknown', problem: problemOf(error) }, readOptions),
      ),
    );
    // Reading a secret may ask the person something, so those go one at a time.
    if (resolving && readOptions.reveal) await resolving;
    else if (resolving) waiting.push([lookup.winner.kind, resolving]);
  }

  await Promise.all(
    Array.from(
      groupBy(lookups, ({ winner }) => winner.kind),
      async ([kind, batch]) => {
        await Promise.all(waiting.flatMap(([of, resolving]) => (of === kind ? resolving : [])));
        const resolved = batch.filter((lookup) => !items.has(lookup));
        for (const [lookup, observation] of await observeSound(context, resolved, readOptions))
          items.set(lookup, judged(context, lookup, observation, readOptions));
      },
    ),
  );
  return lookups.flatMap((lookup) =>
    resumption?.ran.has(lookup.identity)
      ? { ...lookup, ...verdictOf('in-sync') }
      : (items.get(lookup) ?? []),
  );
}

/** What cannot be read for want of a program is simply absent, if an earlier step brings that program. */
export function foresee({ kinds }: Context, items: readonly PlanItem[]): PlanItem[] {
  const earlier: Declaration[] = [];
  return items.map((item) => {
    const { lacks, acknowledged } = item;
    const comes =
      lacks !== undefined &&
      earlier.some((each) => kinds.get(each.kind).write.provides?.(each, lacks));
    const verdict =
      comes && decide({ declared: true, actual: false, acknowledged: !!acknowledged });
    const seen = verdict ? { ...item, ...verdict, problem: undefined } : item;
    if (seen.apply === 'act') earlier.push(seen.declared);
    return seen;
  });
}
