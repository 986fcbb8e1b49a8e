import {
  type Acknowledgement,
  type Actual,
  actualOf,
  type Declaration,
  decide,
  equivalent,
  holds,
  type Looking,
  type PlanItem,
  type Provider,
  type Resource,
  type State,
  type Verdict,
  verdictOf,
} from '@niwa/model';
import type { Context } from './context.ts';
import { observe } from './observe.ts';

function verdictOn(
  provider: Provider,
  declared: Declaration,
  actual: Actual | undefined,
  acknowledged: Acknowledgement | undefined,
): Verdict<State> {
  const { key } = declared;
  return decide(
    { declared: true, actual: actual !== undefined, acknowledged: acknowledged !== undefined },
    actual && {
      actualIsDeclared: holds(provider, declared, actual, { key, acknowledged }),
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
  const subjects = resources.map(({ identity, declarations, winner }) => {
    const acknowledged = looking.acknowledged.get(identity);
    const resolved = context.kinds.get(winner.kind).resolve?.(winner, acknowledged);
    const { declared = winner, notes = [] } = resolved ?? {};
    return { identity, declarations, winner, key: winner.key, declared, acknowledged, notes };
  });

  return (await observe(context, subjects, looking)).map(([subject, observation]): PlanItem => {
    if ('problem' in observation) {
      return { ...subject, ...verdictOf(observation.status), problem: observation.problem };
    }
    const { declared, acknowledged } = subject;
    const actual = actualOf(observation);
    const provider = context.kinds.get(declared.kind);
    return { ...subject, actual, ...verdictOn(provider, declared, actual, acknowledged) };
  });
}
