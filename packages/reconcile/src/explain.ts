import { formatIdentity, namedBy, parseIdentity, pickTarget } from '@niwa/identity';
import { type ArchivedCopy, archivedCopies } from '@niwa/journal';
import {
  type Acknowledgement,
  actualOf,
  type Config,
  decide,
  type Identity,
  type Observation,
  type PlanItem,
  type State,
  type UndeclaredState,
} from '@niwa/model';
import type { Context } from './context.ts';
import { observe } from './observe.ts';
import { plan } from './plan.ts';
import { readJournal } from './recovery.ts';
import { enumerate } from './survey.ts';

export interface Explanation extends Pick<PlanItem, 'identity' | 'actual' | 'problem'> {
  readonly state: State | UndeclaredState;
  /** Absent when no line declares it. */
  readonly item?: PlanItem;
  readonly acknowledged?: Acknowledgement;
  readonly archived: readonly ArchivedCopy[];
}

function undeclared(
  observation: Observation,
  acknowledged: boolean,
): Pick<Explanation, 'state' | 'actual' | 'problem'> {
  if ('problem' in observation) return { state: observation.status, problem: observation.problem };
  const actual = actualOf(observation);
  return { actual, state: decide({ declared: false, actual: !!actual, acknowledged }).state };
}

/** The three states of one resource that the config or the journal knows, or that pull would list. */
export async function explain(
  context: Context,
  config: Config,
  target: string,
): Promise<Explanation> {
  const { kinds } = context;
  const { items } = await plan(context, config, { fresh: true });
  const journal = await readJournal(context);
  const spellings = journal.applies.flatMap(({ steps }) => steps.map((step) => step.identity));
  const known: Identity[] = [
    ...items.map((item) => item.identity),
    ...journal.acknowledged.keys(),
    ...spellings.map((spelling) => kinds.normalise(spelling)),
  ];
  // Looking the machine over is slow, so it is done only for a name that nothing else answers to.
  const sightings = known.some(namedBy(target, kinds)) ? [] : await enumerate(context, false, []);
  const unmanaged = sightings.map(({ kind, key }) => formatIdentity(kind, key));
  const isFragment = (identity: Identity): boolean => identity.includes(target);
  const among = [
    ...known,
    ...(known.some(isFragment) ? unmanaged.filter(namedBy(target, kinds)) : unmanaged),
  ];
  const identity = pickTarget(target, among, kinds, {
    message: `nothing that niwa manages matches "${target}"`,
    remedy: 'Run `niwa plan -v` to see every identity.',
  });

  const acknowledged = journal.acknowledged.get(identity);
  const ownSpellings = spellings.filter((spelling) => kinds.normalise(spelling) === identity);
  const common = {
    identity,
    acknowledged,
    archived: archivedCopies(context.machine, [identity, ...ownSpellings]),
  };
  const item = items.find((each) => each.identity === identity);
  if (item)
    return { ...common, item, state: item.state, actual: item.actual, problem: item.problem };

  const lookup = { identity, key: parseIdentity(identity).key, acknowledged };
  const readOptions = { fresh: true, acknowledged: journal.acknowledged };
  const [answer] = await observe(context, [lookup], readOptions);
  return { ...common, ...undeclared(answer?.[1] ?? { status: 'absent' }, !!acknowledged) };
}
