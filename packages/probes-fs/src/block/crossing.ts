// A block whose line's `at` has changed since it was acknowledged crosses to the other side of the
// file's own lines. People and installers add lines at both ends, so its side is told by one line.
import { sha256 } from '@niwa/files';
import { field, type ReadOptions } from '@niwa/model';
import { isBlockId } from '../shared/line-layout.ts';
import type { DeclaredMember, FileLayout, Lineup, Member } from '../shared/lineup.ts';
import { blockIn, withBlock } from './markers.ts';
import { ownLinesIn } from './own-lines.ts';
import { withNewBlock } from './placing.ts';
import type { Crossing, Side } from './spec.ts';

/** Enough to find a line among its neighbours, and too little to guess its text from. */
const digestOf = (lineId: string): string => sha256(lineId).slice(0, 8);

function linesAbove(text: string, name: string): number {
  const { start = 0 } = blockIn(text, name)?.first ?? {};
  return ownLinesIn(text).filter(({ end }) => end <= start).length;
}

/** The farthest line that a block would pass on its way to a side, if it would pass any. */
function farthestLine(
  text: string,
  name: string,
  at: Side,
  members: readonly Member[],
): string | undefined {
  const comment = blockIn(text, name)?.first.comment;
  if (!comment) return undefined;
  const cleared = withBlock(text, name, undefined);
  const moved = withNewBlock(cleared, { name, comment, body: '', at, members });
  const [before, after] = [linesAbove(text, name), linesAbove(moved, name)];
  if (at === 'start' ? after >= before : after <= before) return undefined;
  const line = ownLinesIn(text)[at === 'start' ? after : after - 1];
  return line && digestOf(line.id);
}

/** The blocks of a file that have yet to cross, by the ids of their members. */
export function crossingsIn(
  text: string,
  lineup: Lineup,
  acknowledged: ReadOptions['acknowledged'],
): Map<string, Crossing> {
  const { members, leading } = lineup.open([]);
  const sided = members.map((member, at): DeclaredMember & { at: Side } => ({
    ...member,
    at: at < leading ? 'start' : 'end',
  }));
  // Each is placed by its neighbours on the way to the edge, so those are settled first.
  const changed = [...sided.slice(0, leading), ...sided.slice(leading).reverse()].filter(
    ({ id, identity, at }) => {
      const old = isBlockId(id) ? acknowledged.get(identity)?.spec : undefined;
      return old !== undefined && (field(old, 'at') ?? 'end') !== at;
    },
  );
  const leaving = new Set(changed.map(({ id }) => id));
  const lines = new Map<string, string>();
  for (const { id, at } of changed) {
    const staying = members.filter((each) => each.id === id || !leaving.has(each.id));
    const line = farthestLine(text, id.slice(1), at, staying);
    if (line) lines.set(id, line);
    else leaving.delete(id);
  }
  const names = Array.from(leaving, (id) => id.slice(1));
  return new Map(Array.from(lines, ([id, line]) => [id, { line, blocks: names }]));
}

/** A block that has yet to cross is no reason to move its neighbours, so it has no position. */
export function withoutCrossing(
  layout: FileLayout,
  crossings: ReadonlyMap<string, Crossing>,
): FileLayout {
  return (table) => (id) => (crossings.has(id) ? undefined : layout(table)(id));
}

/** If the line that it was to pass has gone, the one at that side of the file stands in. */
export function hasCrossed(text: string, name: string, at: Side, { line }: Crossing): boolean {
  const lines = ownLinesIn(text);
  const index = lines.findIndex(({ id }) => digestOf(id) === line);
  const above = linesAbove(text, name);
  if (index < 0) return above === (at === 'start' ? 0 : lines.length);
  return at === 'start' ? above <= index : above > index;
}
