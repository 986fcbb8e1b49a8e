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

/** Gathers the three states of each resource and looks up the verdict. */
export async function assess(
  context: Context,
  resources: readonly Resource[],
  readOptions: ReadOptions,
): Promise<PlanItem[]> {
  const lookups: Unjudged[] = [];
  const items = new Map<Identity, PlanItem>();
  for (const { identity, declarations, winner } of resources) {
    const acknowledged = readOptions.acknowledged.get(identity);
    const lookup = {
      identity,
      declarations,
      winner,
      key: winner.key,
      declared: winner,
      acknowledged,
      notes: [],
    };
    try {
      if (!areWellFormed(context.kinds.get(winner.kind), acknowledged))
        throw new NiwaError('journal', DAMAGED_RECORD);
      lookups.push({
        ...lookup,
        ...(await context.kinds.get(winner.kind).read.resolve?.(winner, acknowledged, readOptions)),
      });
    } catch (error) {
      items.set(identity, { ...lookup, ...verdictOf('unknown'), problem: problemOf(error) });
    }
  }

  for (const [lookup, observation] of await observeSound(context, lookups, readOptions)) {
    const { identity, declared, acknowledged } = lookup;
    if ('problem' in observation) {
      const { status, ...why } = observation;
      items.set(identity, { ...lookup, ...verdictOf(status), ...why });
    } else {
      const actual = actualOf(observation);
      const kind = context.kinds.get(declared.kind);
      const verdict = verdictOn(kind, declared, actual, acknowledged);
      const asks = kind.dialog?.on === 'write' && verdict.apply === 'act';
      const notes = asks ? [...lookup.notes, kind.dialog.notice] : lookup.notes;
      items.set(identity, { ...lookup, actual, ...verdict, notes });
    }
  }
  return resources.flatMap(({ identity }) => items.get(identity) ?? []);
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
