// Compares the order of a file with that of its lines and of the journal, to tell who has moved a part.
import { sha256 } from '@niwa/files';
import { field, type Identity, type ReadOptions } from '@niwa/model';
import {
  asBarriers,
  ceilingsOf,
  type DeclaredMember,
  type FileLayout,
  type Lineup,
  type Member,
  misplacedIn,
  type Positions,
  withFloors,
} from './lineup.ts';
import { type Placement, placement, rankName } from './placement-spec.ts';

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

type Acknowledged = ReadOptions['acknowledged'];

/** A member, with what the file and the journal say of it. */
interface Standing {
  readonly member: DeclaredMember;
  /** Its name in `ranks` and `awaiting`. */
  readonly name: string;
  readonly recorded: Placement;
  /** When it was acknowledged. */
  readonly applied?: string;
  readonly isAbsent: boolean;
  /** The member that it has yet to move below. */
  readonly below?: DeclaredMember;
}

/** The members whose place no acknowledgement explains. */
function unexplainedIn(
  members: readonly DeclaredMember[],
  positionOf: Positions,
  oldRank: Positions,
): Set<string> {
  const isRanked = (id: string): boolean => oldRank(id) !== undefined;
  const asAcknowledged = members
    .filter(({ id }) => isRanked(id))
    .sort((a, b) => (oldRank(a.id) ?? 0) - (oldRank(b.id) ?? 0));
  const movedSince = misplacedIn(asAcknowledged, positionOf);
  // Two members whose order counts only through one that is yet to come can safely change places.
  const present = members.filter(({ id }) => positionOf(id) !== undefined);
  return new Set(
    [...misplacedIn(present, positionOf)].flatMap(([id, other]) =>
      movedSince.has(id) || !isRanked(id) || !isRanked(other.id) ? id : [],
    ),
  );
}

/**
 * For each member, a digest of the later ones that have yet to move. It covers their
 * acknowledgements, so it never comes up again once one of them has moved.
 */
function digestsOfLaterMoves(standings: readonly Standing[]): (string | undefined)[] {
  let digest: string | undefined;
  const digests = standings.toReversed().map(({ name, recorded, applied, below }) => {
    const ofLater = digest;
    if (below) digest = sha256(JSON.stringify([ofLater, name, applied, recorded.below?.serial]));
    return ofLater;
  });
  return digests.reverse();
}

/** The placement of each member of one table. */
function placementsInTable(
  { path, members }: Lineup['ordered'][number],
  positionOf: Positions,
  acknowledged: Acknowledged,
): [Identity, Placement][] {
  const misplaced = misplacedIn(members, positionOf);
  const standings = members.map((member): Standing => {
    const { spec, applied } = acknowledged.get(member.identity) ?? {};
    return {
      member,
      name: rankName(path, member.id),
      recorded: placement.safeParse(field(spec, 'placement')).data ?? {},
      applied,
      isAbsent: positionOf(member.id) === undefined,
      below: misplaced.get(member.id),
    };
  });
  const old = new Map(standings.map((each) => [each.member.id, each.recorded.ranks?.[each.name]]));
  const ranks = ranksFor(members, (id) => old.get(id));
  const unexplained = unexplainedIn(members, positionOf, (id) => old.get(id));

  // An apply works in batches. The order that one leaves for the next is niwa's own, and no person's.
  const later = digestsOfLaterMoves(standings);
  const lastWritten = standings.findIndex(
    ({ name, recorded }, at) => later[at] && later[at] === recorded.awaiting?.[name],
  );
  const isByHand = members.map(
    ({ id }, at) => unexplained.has(id) && (lastWritten < 0 || at <= lastWritten),
  );
  const lastByHand = isByHand.lastIndexOf(true);

  return standings.map(({ member: { id, identity }, name, recorded, isAbsent, below }, at) => {
    const awaits = at >= lastByHand && (below || isAbsent || at === lastWritten) && later[at];
    const serial = (recorded.below?.serial ?? 0) + 1;
    const own: Placement = {
      ranks: { [name]: ranks.get(id) ?? 0 },
      ...(below && { below: { table: [...path], own: id, other: below.id, serial } }),
      ...(isByHand[at] && { byHand: true }),
      ...(awaits && { awaiting: { [name]: awaits } }),
    };
    return [identity, own];
  });
}

/** A part with several members has the ranks of all, and the move of the first that needs one. */
export function placementsIn(
  lineup: Lineup,
  layout: FileLayout,
  { acknowledged }: ReadOptions,
): Map<Identity, Placement> {
  const placements = new Map<Identity, Placement>();
  for (const table of lineup.ordered) {
    for (const [identity, own] of placementsInTable(table, layout(table.path), acknowledged)) {
      const known = placements.get(identity);
      const awaiting = (known?.awaiting ?? own.awaiting) && { ...known?.awaiting, ...own.awaiting };
      placements.set(identity, {
        ...(known?.below ? known : own),
        ranks: { ...known?.ranks, ...own.ranks },
        ...(awaiting && { awaiting }),
      });
    }
  }
  return placements;
}
