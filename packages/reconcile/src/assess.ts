import {
  type Acknowledgement,
  type Actual,
  actualOf,
  areWellFormed,
  type Declaration,
  decide,
  equivalent,
  holds,
  type Identity,
  type Kind,
  NiwaError,
  type Observation,
  type PlanItem,
  problemOf,
  type ReadOptions,
  type Resource,
  type State,
  type Verdict,
  verdictOf,
} from '@niwa/model';
import type { Context } from './context.ts';
import { DAMAGED_RECORD, observeSound } from './observe.ts';

type Unjudged = Omit<PlanItem, keyof Verdict>;

const NO_NOTES: readonly string[] = [];

function verdictOn(
  kind: Kind,
  declared: Declaration,
  actual: Actual | undefined,
  acknowledged: Acknowledgement | undefined,
): Verdict<State> {
  const { key } = declared;
  const agrees = !!actual && holds(kind, declared, actual, { key, acknowledged });
  const present = !!actual && !(agrees && actual.inactive);
  return decide(
    { declared: true, actual: present, acknowledged: acknowledged !== undefined },
    actual && {
      actualIsDeclared: agrees,
      actualIsAcknowledged: !!acknowledged && holds(kind, acknowledged, actual, { key }),
      declaredIsAcknowledged: !!acknowledged && equivalent(kind, key, declared, acknowledged),
      precious: kind.read.precious?.(actual) ?? false,
    },
  );
}

function judged({ kinds }: Context, lookup: Unjudged, observation: Observation): PlanItem {
  if ('problem' in observation) {
    const { status, ...why } = observation;
    return { ...lookup, ...verdictOf(status), ...why };
  }
  const { declared, acknowledged } = lookup;
  const actual = actualOf(observation);
  const kind = kinds.get(declared.kind);
  const { state, apply, pull } = verdictOn(kind, declared, actual, acknowledged);
  const asks = kind.dialog?.on === 'write' && apply === 'act';
  const notes = asks ? [...lookup.notes, kind.dialog.notice] : lookup.notes;
  return Object.assign(lookup, { actual, state, apply, pull, notes });
}

/** Gathers the three states of each resource and looks up the verdict. */
export async function assess(
  context: Context,
  resources: readonly Resource[],
  readOptions: ReadOptions,
): Promise<PlanItem[]> {
  const lookups: Unjudged[] = [];
  const unresolved = new Map<Identity, PlanItem>();
  for (const { identity, declarations, winner } of resources) {
    const acknowledged = readOptions.acknowledged.get(identity);
    const { key } = winner;
    const lookup = {
      identity,
      declarations,
      winner,
      key,
      declared: winner,
      acknowledged,
      notes: NO_NOTES,
    };
    try {
      const kind = context.kinds.get(winner.kind);
      if (!areWellFormed(kind, acknowledged)) throw new NiwaError('journal', DAMAGED_RECORD);
      const resolved = kind.read.resolve?.(winner, acknowledged, readOptions);
      lookups.push(Object.assign(lookup, resolved instanceof Promise ? await resolved : resolved));
    } catch (error) {
      unresolved.set(identity, { ...lookup, ...verdictOf('unknown'), problem: problemOf(error) });
    }
  }

  const seen = await observeSound(context, lookups, readOptions);
  const items = seen.map(([lookup, observation]) => judged(context, lookup, observation)).values();
  return resources.flatMap(({ identity }) => unresolved.get(identity) ?? items.next().value ?? []);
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
