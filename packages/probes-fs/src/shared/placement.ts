// A part's position among its neighbours, as a piece of its three states. A part that lies above one
// whose line is earlier is pending if the lines have moved, and drift if the file has.
import { formatIdentity } from '@niwa/identity';
import {
  type Actual,
  type Claim,
  type Declaration,
  field,
  type Identity,
  type ReadOptions,
  type Rewrite,
  sameValue,
} from '@niwa/model';
import * as z from 'zod';
import { describeMember } from './line-layout.ts';
import {
  areRivals,
  asBarriers,
  ceilingsOf,
  type DeclaredMember,
  type FileLayout,
  type Lineup,
  lineupOf,
  type Member,
  type Misplacement,
  type Positions,
  withFloors,
} from './lineup.ts';

/** The ids of a part's own member and of another, in one table. */
const pair = z.object({ table: z.array(z.string()), own: z.string(), other: z.string() });

export type MemberPair = z.infer<typeof pair>;

/** It is there only in a file where the order of some parts counts. */
export const placement = z
  .object({
    /** For each of its members, a number that grows from line to line. They say how the lines stood. */
    ranks: z.record(z.string(), z.number()).optional(),
    /** Of a declaration: it has yet to move below that other member. */
    below: pair.optional(),
    /** Of an actual: it lies above that one. */
    above: pair.optional(),
    /** No acknowledgement has the two in the order of the file, so that order may be a person's. */
    byHand: z.boolean().optional(),
  })
  .optional();

type Placement = NonNullable<z.infer<typeof placement>>;
type Placed = { readonly placement?: Placement };

const rankName = (table: readonly string[], id: string): string => JSON.stringify([...table, id]);

/** Members keep their ranks wherever those still fit, so that the acknowledgements of any run compare. */
function ranksFor(members: readonly Member[], acknowledged: Positions): Map<string, number> {
  const ranks = new Map<string, number>();
  const inLine = asBarriers(members);
  const ceilingOf = ceilingsOf(inLine, acknowledged);
  for (const [{ id }, { position: floor }] of withFloors(inLine, (each) => ranks.get(each))) {
    const [old, ceiling] = [acknowledged(id), ceilingOf(id)];
    const start = Number.isFinite(floor)
      ? floor
      : Math.min(ceiling, members.length) - members.length - 1;
    const step = ceiling > start ? Math.min(1, (ceiling - start) / (members.length + 1)) : 1;
    ranks.set(id, old !== undefined && old > floor ? old : start + step);
  }
  return ranks;
}

function placementsIn(
  lineup: Lineup,
  layout: FileLayout,
  { acknowledged }: ReadOptions,
): Map<Identity, Placement> {
  const oldRank = (
    table: readonly string[],
    { identity, id }: DeclaredMember,
  ): number | undefined => {
    const ranks = field(field(acknowledged.get(identity)?.spec, 'placement'), 'ranks');
    const rank = field(ranks, rankName(table, id));
    return typeof rank === 'number' ? rank : undefined;
  };
  const placements = new Map<Identity, Placement>();
  const movedByHand = new Set<string>();
  for (const { path, members } of lineup.ordered) {
    const old = new Map(members.map((member) => [member.id, oldRank(path, member)]));
    const ranks = ranksFor(members, (id) => old.get(id));
    for (const { id, identity } of members) {
      const own = { ...placements.get(identity)?.ranks, [rankName(path, id)]: ranks.get(id) ?? 0 };
      placements.set(identity, { ranks: own });
    }
    const asAcknowledged = members
      .filter(({ id }) => old.get(id) !== undefined)
      .sort((a, b) => (old.get(a.id) ?? 0) - (old.get(b.id) ?? 0));
    const positionOf = layout(path);
    for (const [{ id }, { position }] of withFloors(asAcknowledged, positionOf))
      if ((positionOf(id) ?? position) < position) movedByHand.add(rankName(path, id));
  }
  // Two members whose order counts only through one that is yet to come can safely change places.
  const byHand = new Set<string>();
  for (const { table, member, other } of lineup.misplacements(layout, { presentOnly: true })) {
    const name = rankName(table, member.id);
    const wasAbove = (oldRank(table, member) ?? Number.NaN) < (oldRank(table, other) ?? Number.NaN);
    if (!wasAbove || movedByHand.has(name)) byHand.add(name);
  }
  for (const { table, member, other } of lineup.misplacements(layout).reverse()) {
    placements.set(member.identity, {
      ranks: placements.get(member.identity)?.ranks,
      below: { table: [...table], own: member.id, other: other.id },
      ...(byHand.has(rankName(table, member.id)) && { byHand: true }),
    });
  }
  return placements;
}

type Placements = Promise<ReadonlyMap<Identity, Placement>> | undefined;

/**
 * Gives a declaration its placement. A file is read only if order counts in it, and then once for
 * each look at the machine, which has `ReadOptions` of its own.
 */
export function placementResolver(
  layoutOf: (key: string) => FileLayout | Promise<FileLayout>,
): <Spec extends Claim['spec'] & Placed>(
  declared: Declaration<Spec>,
  acknowledged: Claim<Spec> | undefined,
  options: ReadOptions,
) => Promise<Declaration<Spec>> {
  const cache = new WeakMap<ReadOptions, Map<Lineup, { size: number; placements: Placements }>>();

  async function read(lineup: Lineup, key: string, options: ReadOptions): NonNullable<Placements> {
    try {
      return placementsIn(lineup, await layoutOf(key), options);
    } catch {
      // A file that cannot be read is for `observe` to report.
      return new Map();
    }
  }

  return async (declared, acknowledged, options) => {
    const lineup = lineupOf(declared);
    if (!lineup) return declared;
    const known = cache.get(options) ?? new Map();
    cache.set(options, known);
    if (known.get(lineup)?.size !== lineup.size) {
      const placements =
        lineup.ordered.length > 0 ? read(lineup, declared.key, options) : undefined;
      known.set(lineup, { size: lineup.size, placements });
    }
    const placements = await known.get(lineup)?.placements;
    // A plan that reads a result has not seen the later lines yet, so the old ranks may still count.
    const ranks = acknowledged?.spec.placement?.ranks;
    const own =
      placements?.get(formatIdentity(declared.kind, declared.key)) ?? (ranks && { ranks });
    return own
      ? { ...declared, spec: Object.assign({}, declared.spec, { placement: own }) }
      : declared;
  };
}

/** An actual, with whether it lies above what `declared` must lie below. */
export function withPlacement<Spec extends Claim['spec'] & Placed>(
  actual: Actual<Spec>,
  declared: Claim<Spec> | undefined,
  layout: FileLayout,
): Actual<Spec> {
  const { below, byHand } = declared?.spec.placement ?? {};
  if (!below) return actual;
  const positionOf = layout(below.table);
  if (!((positionOf(below.own) ?? Number.NaN) < (positionOf(below.other) ?? Number.NaN)))
    return actual;
  const own = { above: below, ...(byHand && { byHand }) };
  return { ...actual, spec: Object.assign({}, actual.spec, { placement: own }) };
}

export function placementHolds(
  { placement: claim }: Placed,
  { placement: state }: Placed,
): boolean {
  if (claim?.above) return sameValue(claim.above, state?.above);
  return !state?.above || !(state.byHand || sameValue(claim?.below, state.above));
}

/** The move that writing a claim takes: down for a declaration, and back up for what a step found. */
export const moveOf = (wanted: { readonly spec: Placed } | undefined): MemberPair | undefined =>
  wanted?.spec.placement?.below ?? wanted?.spec.placement?.above;

/** A few words on a part that is out of place. */
export function describeMisplacement({ placement: actual }: Placed): string | undefined {
  return (
    actual?.above && `it lies above ${describeMember(actual.above.other)}, whose line comes first`
  );
}

/**
 * What an edit of the config needs so that a member's line comes to stand as the member lies in the
 * file. No other part may fall out of place by it.
 */
export function inFileOrder(
  lineup: Lineup | undefined,
  layout: FileLayout,
): (table: readonly string[], member: Member) => Pick<Rewrite, 'accepts' | 'above'> {
  const nameOf = ({ table, member }: Misplacement): string => rankName(table, member.id);
  const before = new Set(lineup?.misplacements(layout).map(nameOf));
  const afterwards = new WeakMap<Lineup, Misplacement[]>();
  return (table, member) => ({
    accepts(winner) {
      const edited = lineupOf(winner);
      if (!edited) return true;
      const left = afterwards.get(edited) ?? edited.misplacements(layout);
      afterwards.set(edited, left);
      const identity = formatIdentity(winner.kind, winner.key);
      return left.every((each) => each.member.identity !== identity && before.has(nameOf(each)));
    },
    above() {
      const positionOf = layout(table);
      const lowness = ({ id }: Member): number => positionOf(id) ?? Number.NEGATIVE_INFINITY;
      const { members = [] } = lineup?.open(table) ?? {};
      const own = members.findIndex(({ id }) => id === member.id);
      return members
        .slice(0, own < 0 ? undefined : own)
        .filter((each) => areRivals(each, member) && lowness(each) > lowness(member))
        .sort((a, b) => lowness(a) - lowness(b))[0]?.identity;
    },
  });
}
