import { formatIdentity, Occupancy, occupantsOf, parseIdentity } from '@niwa/identity';
import { formatRefusal, type Journal, refusalsOf } from '@niwa/journal';
import {
  type Actual,
  areWellFormed,
  type Config,
  decide,
  formatLocation,
  groupBy,
  type Identity,
  type Kind,
  NiwaError,
  type Place,
  type Plan,
  type PlanItem,
  problemOf,
  type Sighting,
  type Suggestion,
  systemCode,
  type Unread,
  type Verdict,
  verdictOf,
} from '@niwa/model';
import type { Context } from './context.ts';
import { discreet } from './discretion.ts';
import { runsOn, UNLOADED, unread } from './observe.ts';
import { inOrderOfRemoval } from './orphans.ts';
import { plan as makePlan } from './plan.ts';
import { readJournal } from './recovery.ts';

/** Something that the machine says and the config does not, with what could be done about it. */
export interface Proposal extends Verdict, Omit<Suggestion, 'refusal'> {
  readonly identity: Identity;
  readonly actual?: Actual;
  /** Present when a line declares it. */
  readonly item?: PlanItem;
  /** It was removed by hand, so its line could go. These have gone too, and may share that line. */
  readonly goneWith?: readonly Identity[];
  /** The declared parts of it whose lines it would replace. They have no proposals of their own. */
  readonly replaces?: readonly Identity[];
  /** An orphan that has changed since it was acknowledged. */
  readonly edited?: boolean;
  /** An orphan that leads nowhere. */
  readonly dangles?: boolean;
  /** The module that a new config would keep it in. */
  readonly module?: string;
  /** What the journal remembers if the answer is "never", and whether it has been. */
  readonly refusal: string;
  readonly declined: boolean;
}

export interface Survey extends Plan {
  readonly proposals: readonly Proposal[];
  /** All that could not be looked over. Unless it is empty, no proposals does not mean nothing to pull. */
  readonly problems: readonly Unread[];
}

const UNMANAGED = decide({ declared: false, actual: true, acknowledged: false });

type Seen = Sighting & { readonly kind: string };

function seenBy({ name: kind }: Kind, sightings: readonly Sighting[] = []): Seen[] {
  return sightings.map((sighting) => ({ kind, ...sighting }));
}

/** Turns findings into proposals, against one journal. */
class Proposer {
  /** Each finding that a kind could make nothing of. One of them does not hold up the others. */
  readonly problems: Unread[] = [];
  readonly #context: Context;
  readonly #journal: Journal;
  readonly #isRefused: ReturnType<typeof refusalsOf>;
  readonly #reveal: boolean;

  constructor(context: Context, journal: Journal, reveal = false) {
    const { kinds } = context;
    this.#context = context;
    this.#journal = journal;
    this.#reveal = reveal;
    this.#isRefused = refusalsOf(journal, (identity) => kinds.normalise(identity));
  }

  async propose(
    kind: Kind,
    sighting: Sighting,
    verdict: Verdict,
    item?: PlanItem,
  ): Promise<Proposal[]> {
    const { key, actual, module } = sighting;
    const identity = formatIdentity(kind.name, key);
    const acknowledged = this.#journal.acknowledged.get(identity);
    const lookup = { identity, key, actual, declared: item?.declared, acknowledged };
    let said: Suggestion | undefined;
    try {
      const found = { ...lookup, reveal: this.#reveal };
      said = await kind.pull?.toSource?.(found, this.#journal.acknowledged);
    } catch (error) {
      if (!(error instanceof NiwaError) && !systemCode(error)) throw error;
      this.problems.push(unread(identity, problemOf(error), item?.winner.location));
    }
    if (!said) return [];
    const suggestion = discreet(this.#context, key, actual, said);
    // What merges needs no decision, and what the kind is wary of does.
    const sure = suggestion.merged !== undefined || verdict.pull === 'propose';
    const pull = sure && !suggestion.caution ? 'propose' : 'ask';
    const finding = this.finding(identity, verdict, suggestion);
    // niwa 0.2 remembered a refused credential by its value.
    const declined = finding.declined || this.#isRefused(identity, said.refusal);
    return [{ ...finding, declined, pull, actual, item, module }];
  }

  /**
   * A line for a whole in place of the lines of its parts, if one of them was there and is no more.
   * It needs a decision unless that is all that has happened.
   */
  async replacement(sighting: Seen, items: ReadonlyMap<Identity, PlanItem>): Promise<Proposal[]> {
    const { replaces = [], actual } = sighting;
    const parts = replaces.flatMap((identity) => items.get(identity) ?? []);
    const isLost = ({ state, acknowledged }: PlanItem): boolean =>
      state === 'missing' || (state === 'unknown' && !!actual && !!acknowledged);
    if (!parts.some(isLost)) return [];
    const isSure = !actual && parts.every(({ state }) => ['missing', 'in-sync'].includes(state));
    const near = parts[0]?.winner.location;
    const proposals = await this.propose(
      this.#context.kinds.get(sighting.kind),
      sighting,
      UNMANAGED,
    );
    return proposals.map(({ rewrite, ...proposal }) => ({
      ...proposal,
      replaces,
      rewrite: rewrite && { ...rewrite, replaces, near },
      ...(!isSure && {
        pull: 'ask',
        caution: proposal.caution ?? `its line would replace ${replaces.join(', ')}`,
      }),
    }));
  }

  /** Apply would put it back, so only a person can say that it is meant to stay away. */
  deletion(item: PlanItem, goneWith: readonly Identity[]): Proposal {
    const finding = this.finding(item.identity, item, { refusal: { verb: 'delete' } });
    return { ...finding, pull: 'ask', item, goneWith };
  }

  finding(identity: Identity, { state, apply, pull }: Verdict, suggestion: Suggestion): Proposal {
    const { refusal } = suggestion;
    return {
      ...suggestion,
      identity,
      state,
      apply,
      pull,
      refusal: formatRefusal(identity, refusal),
      declined: this.#isRefused(identity, refusal),
    };
  }
}

function kindsHere({ kinds, machine }: Context): Kind[] {
  return kinds.all.filter((kind) => runsOn(machine, kind));
}

/** What each kind sees. One that fails adds to `problems`, and does not hold up the others. */
async function sightingsOf(
  context: Context,
  problems: Unread[],
  look: (kind: Kind) => Promise<Sighting[] | undefined>,
): Promise<Seen[]> {
  const seen = await Promise.all(
    kindsHere(context).map(async (kind) => {
      try {
        return seenBy(kind, await look(kind));
      } catch (error) {
        const problem = problemOf(error);
        if (!problem.guarded) problems.push({ ...problem, identity: kind.name });
        return [];
      }
    }),
  );
  return seen.flat();
}

function newcomersAmong(
  context: Context,
  items: readonly PlanItem[],
): (kind: Kind) => Promise<Sighting[]> {
  const declarations = items.map(({ declared }) => declared);
  const byKind = groupBy(declarations, ({ kind }) => kind);
  const occupantAt = occupantsOf(context.kinds, declarations);
  return async ({ name, pull }) => pull?.newcomers?.(byKind.get(name) ?? [], occupantAt) ?? [];
}

export function enumerate(
  context: Context,
  all: boolean,
  problems: Unread[],
  items: readonly PlanItem[] = [],
): Promise<Seen[]> {
  const newcomersOf = newcomersAmong(context, items);
  return sightingsOf(context, problems, async (kind) => [
    ...((await kind.pull?.enumerate?.(all)) ?? []),
    ...(await newcomersOf(kind)),
  ]);
}

/** Finds which of these resources accounts for a sighting: under any name, in whole or in part. */
function accounting(
  { kinds }: Context,
  known: Iterable<readonly [Identity, Actual]>,
): (sighting: Seen) => Identity | undefined {
  const placeOf = (kind: string, key: string, claim: Actual | undefined): Place =>
    kinds.get(kind).identity?.occupies?.(key, claim) ?? {
      at: encodeURIComponent(formatIdentity(kind, key)),
    };
  const occupancy = new Occupancy<Identity>();
  for (const [identity, claim] of known) {
    const { kind, key } = parseIdentity(identity);
    const own = kinds.find(kind);
    if ((own?.pull?.enumerate || own?.identity?.occupies) && areWellFormed(own, claim))
      occupancy.take(placeOf(kind, key, claim), identity);
  }
  return ({ kind, key, actual }) => {
    const place = placeOf(kind, key, actual);
    // A whole cannot be declared while a part of it is.
    return occupancy.successorAt(
      place.contents === 'owned' ? { ...place, contents: 'parts' } : place,
    );
  };
}

/** What is only out of effect is still there, and what is only done was never there. */
function isRemovedByHand({ kinds }: Context, { state, actual, winner }: PlanItem): boolean {
  return state === 'missing' && !actual && !kinds.get(winner.kind).momentary;
}

function unknownOf({ identity, state, problem, winner }: PlanItem): Unread[] {
  return state === 'unknown' && problem ? [unread(identity, problem, winner.location)] : [];
}

/** The proposals that replace lines, by the identity of each part that they replace. */
async function replacements(
  proposer: Proposer,
  sightings: readonly Seen[],
  items: readonly PlanItem[],
): Promise<Map<Identity, Proposal>> {
  const wholes = sightings.filter(({ replaces }) => replaces);
  const byIdentity = new Map(wholes.length > 0 ? items.map((item) => [item.identity, item]) : []);
  const byPart = new Map<Identity, Proposal>();
  for (const whole of wholes) {
    for (const proposal of await proposer.replacement(whole, byIdentity))
      for (const part of proposal.replaces ?? []) byPart.set(part, proposal);
  }
  return byPart;
}

/**
 * Everything that pull could propose, from the same verdicts as a plan. It writes nothing. Only with
 * `reveal` may a kind read a secret, which can raise a dialog.
 */
export async function survey(
  context: Context,
  config: Config,
  { fresh = true, all = false, reveal = false } = {},
): Promise<Survey> {
  const journal = await readJournal(context, { history: false });
  const plan = await makePlan(context, config, { fresh, journal });
  const proposer = new Proposer(context, journal, reveal);
  const proposals: Proposal[] = [];
  const unseen: Unread[] = plan.unloaded ? [UNLOADED] : [];
  // What a module that did not load declares would look unmanaged, and be declared twice.
  const sightings = plan.unloaded ? [] : await enumerate(context, all, unseen, plan.items);
  const replaced = await replacements(proposer, sightings, plan.items);
  const items = plan.items.filter(({ identity }) => !replaced.has(identity));
  const problems = [...items.flatMap(unknownOf), ...(plan.unreadOrphans ?? []), ...unseen];

  const gone = items.filter((item) => isRemovedByHand(context, item));
  const byLine = groupBy(gone, ({ winner }) => winner.location && formatLocation(winner.location));
  const lineMates = new Map(
    [...byLine.values()].flatMap((items) => {
      const identities = items.map(({ identity }) => identity);
      return identities.map((identity) => [identity, identities] as const);
    }),
  );
  for (const item of items) {
    const verdict = item.state === 'in-sync' && item.actual?.unstated ? UNMANAGED : item;
    if (verdict.pull === 'nothing') continue;
    const said = await proposer.propose(context.kinds.get(item.declared.kind), item, verdict, item);
    const goneWith = said.length === 0 ? lineMates.get(item.identity) : undefined;
    proposals.push(...(goneWith ? [proposer.deletion(item, goneWith)] : said));
  }

  proposals.push(...new Set(replaced.values()));

  const known = new Map<Identity, Actual>(all ? [] : journal.acknowledged);
  for (const { identity } of plan.obsolete) known.delete(identity);
  for (const { identity, declared } of plan.items) known.set(identity, declared);
  const accountFor = accounting(context, sightings.length > 0 ? known : []);
  for (const sighting of sightings.filter((each) => !each.replaces && !accountFor(each))) {
    proposals.push(
      ...(await proposer.propose(context.kinds.get(sighting.kind), sighting, UNMANAGED)),
    );
  }
  for (const { identity, actual, edited, dangles } of inOrderOfRemoval(context, plan.orphans)) {
    const offer = proposer.finding(identity, verdictOf('orphan'), { refusal: { verb: 'remove' } });
    proposals.push({ ...offer, actual, edited, dangles });
  }
  return { ...plan, proposals, problems: [...problems, ...proposer.problems] };
}

/** Starts watching. The function that comes back proposes lines for whatever has changed since. */
export async function watch(
  context: Context,
  config: Config,
  scopes: readonly string[],
): Promise<() => Promise<Pick<Survey, 'proposals' | 'problems'>>> {
  const { items } = await makePlan(context, config);
  const watches = await Promise.all(
    kindsHere(context).map(async (kind) => {
      const declared = items.filter((item) => item.declared.kind === kind.name);
      const keys = declared.map(({ key }) => key);
      return [kind, await kind.pull?.watch?.(scopes, keys)] as const;
    }),
  );

  return async () => {
    const plan = await makePlan(context, config, { fresh: true });
    const declared = new Map(plan.items.map((item) => [item.identity, item]));
    const proposer = new Proposer(context, await readJournal(context, { history: false }));
    const accountFor = accounting(
      context,
      plan.items.map((item) => [item.identity, item.declared]),
    );
    const wholes = await sightingsOf(context, [], newcomersAmong(context, plan.items));
    const replaced = await replacements(proposer, wholes, plan.items);
    const proposals = new Map<Identity, Proposal>();
    for (const [kind, changes] of watches) {
      for (const sighting of seenBy(kind, await changes?.())) {
        const item = declared.get(accountFor(sighting) ?? '');
        const whole = item && replaced.get(item.identity);
        if (whole) {
          proposals.set(whole.identity, whole);
          continue;
        }
        if (item) proposer.problems.push(...unknownOf(item));
        if (item?.state === 'in-sync' || item?.problem) continue;
        // The change was seen being made, so it is a person's, whatever the journal knows.
        const [proposal] = item
          ? await proposer.propose(
              context.kinds.get(item.declared.kind),
              item,
              verdictOf('drift'),
              item,
            )
          : await proposer.propose(context.kinds.get(sighting.kind), sighting, UNMANAGED);
        if (proposal) proposals.set(proposal.identity, proposal);
      }
    }
    return { proposals: [...proposals.values()], problems: proposer.problems };
  };
}
