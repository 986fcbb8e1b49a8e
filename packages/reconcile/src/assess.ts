import {
  type Acknowledgement,
  type Actual,
  actualOf,
  type Declaration,
  decide,
  equivalent,
  holds,
  type Identity,
  type Looking,
  type PlanItem,
  type Provider,
  problemOf,
  type Resource,
  type State,
  type Verdict,
  verdictOf,
} from '@niwa/model';
import type { Context } from './context.ts';
import { observe } from './observe.ts';

type Subject = Omit<PlanItem, keyof Verdict>;

function verdictOn(
  provider: Provider,
  declared: Declaration,
  actual: Actual | undefined,
  acknowledged: Acknowledgement | undefined,
): Verdict<State> {
  const { key } = declared;
  const agrees = !!actual && holds(provider, declared, actual, { key, acknowledged });
  const present = !!actual && !(agrees && actual.inactive);
  return decide(
    { declared: true, actual: present, acknowledged: acknowledged !== undefined },
    actual && {
      actualIsDeclared: agrees,
      actualIsAcknowledged: !!acknowledged && holds(provider, acknowledged, actual, { key }),
      declaredIsAcknowledged: !!acknowledged && equivalent(provider, key, declared, acknowledged),
      precious: provider.precious?.(actual) ?? false,
    },
  );
}

/** Gathers the three states of each resource and looks up the verdict. */
export async function assess(
  context: Context,
  resources: readonly Resource[],
  looking: Looking,
): Promise<PlanItem[]> {
  const subjects: Subject[] = [];
  const items = new Map<Identity, PlanItem>();
  for (const { identity, declarations, winner } of resources) {
    const acknowledged = looking.acknowledged.get(identity);
    const subject = {
      identity,
      declarations,
      winner,
      key: winner.key,
      declared: winner,
      acknowledged,
      notes: [],
    };
    try {
      subjects.push({
        ...subject,
        ...(await context.kinds.get(winner.kind).resolve?.(winner, acknowledged, looking)),
      });
    } catch (error) {
      items.set(identity, { ...subject, ...verdictOf('unknown'), problem: problemOf(error) });
    }
  }

  for (const [subject, observation] of await observe(context, subjects, looking)) {
    const { identity, declared, acknowledged } = subject;
    if ('problem' in observation) {
      const { status, ...why } = observation;
      items.set(identity, { ...subject, ...verdictOf(status), ...why });
    } else {
      const actual = actualOf(observation);
      const verdict = verdictOn(context.kinds.get(declared.kind), declared, actual, acknowledged);
      items.set(identity, { ...subject, actual, ...verdict });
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
      lacks !== undefined && earlier.some((each) => kinds.get(each.kind).provides?.(each, lacks));
    const verdict =
      comes && decide({ declared: true, actual: false, acknowledged: !!acknowledged });
    const seen = verdict ? { ...item, ...verdict, problem: undefined } : item;
    if (seen.apply === 'act') earlier.push(seen.declared);
    return seen;
  });
}
