// The order in which a config's lines declare the parts of a file, and what follows from it for the file.
import type { Declaration, Identity, Run } from '@niwa/model';
import type { Path } from './address.ts';

/** One thing that has a position in a file: a key of a table, one value of a git key, or a block. */
export interface Member {
  /** Unique in its table. */
  readonly id: string;
  /**
   * Order counts only between members of one lane. A member with no lane, such as a block or an
   * include, is a barrier: its order counts against every other.
   */
  readonly lane?: string;
}

export interface DeclaredMember extends Member {
  /** For a table that holds declared keys, that of the first. */
  readonly identity: Identity;
}

/** Where each member of a table lies in a file. A greater number is further down. */
export type Positions = (id: string) => number | undefined;

export type FileLayout = (table: Path) => Positions;

export const areRivals = (a: Member, b: Member): boolean =>
  a.lane === undefined || b.lane === undefined || a.lane === b.lane;

/** The same members, for when each one's order is to count. */
export const asBarriers = <M extends Member>(members: readonly M[]): M[] =>
  members.map((member) => ({ ...member, lane: undefined }));

interface Floor<M> {
  readonly member?: M;
  readonly position: number;
}

/**
 * Each member with its floor: the lowest of the members that must lie above it. A member's position
 * is asked for after it has been yielded, so the caller may be giving it one.
 */
export function* withFloors<M extends Member>(
  members: readonly M[],
  positionOf: Positions,
): Generator<[M, Floor<M>]> {
  const lower = (a: Floor<M>, b = a): Floor<M> => (b.position > a.position ? b : a);
  const ofLane = new Map<string, Floor<M>>();
  let ofAll: Floor<M> = { position: Number.NEGATIVE_INFINITY };
  let ofBarrier = ofAll;
  for (const member of members) {
    const { id, lane } = member;
    const floor = lane === undefined ? ofAll : lower(ofBarrier, ofLane.get(lane));
    yield [member, floor];
    const own = lower(floor, { member, position: positionOf(id) ?? Number.NEGATIVE_INFINITY });
    ofAll = lower(ofAll, own);
    if (lane === undefined) ofBarrier = ofAll;
    else ofLane.set(lane, own);
  }
}

/** The id of each member that lies above one whose line is earlier, with that one. */
export function misplacedIn<M extends Member>(
  members: readonly M[],
  positionOf: Positions,
): Map<string, M> {
  return new Map(
    [...withFloors(members, positionOf)].flatMap(([{ id }, { member, position }]) =>
      member && (positionOf(id) ?? position) < position ? [[id, member]] : [],
    ),
  );
}

/** The positions of the members that are in place, without those that have yet to move. */
export function settledPositions(members: readonly Member[], positionOf: Positions): Positions {
  const misplaced = misplacedIn(members, positionOf);
  return (id) => (misplaced.has(id) ? undefined : positionOf(id));
}

/** For each member, the position of the highest one that must lie below it, or infinity. */
export function ceilingsOf(
  members: readonly Member[],
  positionOf: Positions,
): (id: string) => number {
  const mirrored: Positions = (id) => -(positionOf(id) ?? Number.POSITIVE_INFINITY);
  const floors = new Map(
    Array.from(withFloors(members.toReversed(), mirrored), ([{ id }, floor]) => [id, floor]),
  );
  return (id) => -(floors.get(id)?.position ?? Number.NEGATIVE_INFINITY);
}

/** A member that lies above another whose line comes earlier, where that counts. */
export interface Misplacement {
  readonly table: Path;
  readonly member: DeclaredMember;
  readonly other: DeclaredMember;
}

interface LineupTable {
  readonly path: Path;
  readonly members: DeclaredMember[];
  readonly ids: Set<string>;
  /** How many of the members have asked to come first. */
  leading: number;
}

/** The declared members of one file, table by table. It grows while a pass of the config runs. */
export class Lineup {
  readonly tables = new Map<string, LineupTable>();
  size = 0;

  /** A member keeps the place of its first line, even if a host's overrides that. */
  add(path: Path, member: DeclaredMember, isLeading = false): void {
    const table = this.open(path);
    if (table.ids.has(member.id)) return;
    table.ids.add(member.id);
    table.members.splice(isLeading ? table.leading++ : table.members.length, 0, member);
    this.size++;
  }

  /** A table, which is added if it is new. */
  open(path: Path): LineupTable {
    const id = JSON.stringify(path);
    const table = this.tables.get(id) ?? { path, members: [], ids: new Set(), leading: 0 };
    this.tables.set(id, table);
    return table;
  }

  /** The tables in which the order of any two members counts. */
  get ordered(): LineupTable[] {
    return [...this.tables.values()].filter(({ members }) => {
      const lanes = new Set(members.map(({ lane }) => lane));
      return members.length > 1 && (lanes.has(undefined) || lanes.size < members.length);
    });
  }

  /** A barrier orders its neighbours even while it is not in the file. */
  misplacements(layout: FileLayout): Misplacement[] {
    return this.ordered.flatMap(({ path: table, members }) => {
      const misplaced = misplacedIn(members, layout(table));
      return members.flatMap((member) => {
        const other = misplaced.get(member.id);
        return other ? { table, member, other } : [];
      });
    });
  }
}

const lineups = new WeakMap<Run, Map<string, Lineup>>();

/** The lineup of a file in this pass. Kinds whose parts can be ordered against each other share a `family`. */
export function lineupFor(run: Run, family: string, file: string): Lineup {
  const ofRun = lineups.get(run) ?? new Map<string, Lineup>();
  const lineup = ofRun.get(`${family}:${file}`) ?? new Lineup();
  lineups.set(run, ofRun.set(`${family}:${file}`, lineup));
  return lineup;
}

/** A declaration carries its lineup outside its claim, so that a new neighbour does not change it. */
const LINEUP = Symbol('lineup');

export const inLineup = (lineup: Lineup): object => ({ [LINEUP]: lineup });

/** Nothing, for a claim that comes from the journal. */
export function lineupOf(claim: Pick<Declaration, 'spec'> | undefined): Lineup | undefined {
  return claim && LINEUP in claim && claim[LINEUP] instanceof Lineup ? claim[LINEUP] : undefined;
}
