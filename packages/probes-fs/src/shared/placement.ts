// A part's position among its neighbours, as a piece of its three states. A part that lies above one
// whose line is earlier is pending if the lines have moved, and drift if the file has.
import { formatIdentity } from '@niwa/identity';
import {
  type Actual,
  type Claim,
  type Declaration,
  type Identity,
  type ReadOptions,
  type Rewrite,
  sameValue,
} from '@niwa/model';
import { describeMember } from './line-layout.ts';
import {
  areRivals,
  type FileLayout,
  type Lineup,
  lineupOf,
  type Member,
  type Misplacement,
} from './lineup.ts';
import { type MemberPair, type Placement, rankName } from './placement-spec.ts';
import { placementsIn } from './ranking.ts';

type Placed = { readonly placement?: Placement };

type Placements = Promise<ReadonlyMap<Identity, Placement>> | undefined;

/**
 * Gives a declaration its placement. A file is read only if order counts in it, and then once for
 * each look at the machine, which has `ReadOptions` of its own.
 */
export function placementResolver(
  layoutOf: (key: string, lineup: Lineup, options: ReadOptions) => FileLayout | Promise<FileLayout>,
): <Spec extends Claim['spec'] & Placed>(
  declared: Declaration<Spec>,
  acknowledged: Claim<Spec> | undefined,
  options: ReadOptions,
) => Promise<Declaration<Spec>> {
  const cache = new WeakMap<ReadOptions, Map<Lineup, { size: number; placements: Placements }>>();

  async function read(lineup: Lineup, key: string, options: ReadOptions): NonNullable<Placements> {
    try {
      return placementsIn(lineup, await layoutOf(key, lineup, options), options);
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

/** Why a part's order is a person's to decide: its acknowledgement has none, as none from niwa 0.3 has. */
export const unrecordedOrder = (file: string): string =>
  `niwa has no record of the order in ${file}; pull this by name if the file is right, or run \`niwa apply --force ${file}\` if the lines are`;

/** Whether a part is out of place, with no acknowledgement to say that it was ever in place. */
export const isPlacementUnrecorded = (actual?: Placed, acknowledged?: Placed): boolean =>
  !!actual?.placement?.byHand && !!acknowledged && !acknowledged.placement?.ranks;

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
