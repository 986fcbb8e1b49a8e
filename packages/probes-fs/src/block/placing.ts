// Where a block goes when it is new to its file, or has to move.
import { endingOf } from '@niwa/files';
import type { Edit } from '@niwa/kind';
import { openingAbove, sectionsIn } from '../keys/git-sections.ts';
import { addressOf } from '../shared/address.ts';
import { blockMember, blocksIn, isBlockId, lineLayout } from '../shared/line-layout.ts';
import { lineupOf, type Member } from '../shared/lineup.ts';
import { moveOf } from '../shared/placement.ts';
import { blockIn, type Filling, withBlock } from './markers.ts';
import { formerPlace } from './own-lines.ts';
import { asLatin1, type Side, type Spec, sideOf } from './spec.ts';

export const nameOf = (key: string): string => addressOf(key).path[0] ?? '';

/** The order to go by: that of the lines, or for an undo, that which the file had. */
function membersFor({ key, wanted, original }: Edit<Spec>): readonly Member[] {
  const declared = lineupOf(wanted)?.open([]).members;
  const leaving = wanted?.spec.crossing?.blocks.filter((name) => name !== nameOf(key)) ?? [];
  if (declared)
    return declared.filter(({ id }) => !leaving.some((name) => blockMember(name).id === id));
  const other = moveOf(wanted)?.other;
  const then = blocksIn(original ?? '').map(([member]) => member);
  const isKnown = other === undefined || then.some(({ id }) => id === other);
  return isKnown ? then : [blockMember(nameOf(key)), { id: other }];
}

interface NewBlock extends Omit<Filling, 'at'> {
  readonly name: string;
  readonly at: Side;
  /** In the order that they should have. */
  readonly members: readonly Member[];
  readonly isUndo?: boolean;
}

/**
 * A block for the end goes just above the next member that is there. One for the start goes just
 * below the one before it, which is a block too.
 */
export function withNewBlock(text: string, block: NewBlock): string {
  const { name, comment, body, members } = block;
  const positionOf = lineLayout(text, 'latin1')([]);
  const own = members.findIndex(({ id }) => id === blockMember(name).id);
  const located = (some: readonly Member[]): { id: string; position: number }[] =>
    some
      .flatMap(({ id }) => [positionOf(id) ?? []].flat().map((position) => ({ id, position })))
      .sort((a, b) => a.position - b.position);
  const floor = located(members.slice(0, Math.max(own, 0))).at(-1);
  const ceiling = located(own < 0 ? [] : members.slice(own + 1)).find(
    ({ position }) => position > (floor?.position ?? -1),
  );
  const put = (into: string, at?: number): string => withBlock(into, name, { comment, body, at });

  if (block.at === 'start' && !(block.isUndo && ceiling))
    return put(text, floor && isBlockId(floor.id) ? blockIn(text, floor.id.slice(1))?.last.end : 0);
  if (!ceiling || isBlockId(ceiling.id)) return put(text, ceiling?.position);
  const { at, interrupted } = openingAbove(text, sectionsIn(text), ceiling.position);
  const heading = interrupted
    ? text.slice(interrupted.start, interrupted.end) + endingOf(text)
    : '';
  return put(text.slice(0, at) + heading + text.slice(at), at);
}

/** A file's text after these edits of its blocks. Those that move are all taken out first. */
export function withBlocks(before: string, edits: readonly Edit<Spec>[]): string {
  const cleared = edits
    .filter(
      ({ wanted }) => !wanted || moveOf(wanted) || wanted.spec.crossing || wanted.spec.uncrossed,
    )
    .reduce((text, { key }) => withBlock(text, nameOf(key), undefined), before);
  return edits.reduce((text, edit) => {
    if (!edit.wanted) return text;
    const [name, { spec }, body] = [nameOf(edit.key), edit.wanted, asLatin1(edit.content ?? '')];
    const { comment } = spec;
    if (blockIn(text, name)) return withBlock(text, name, { comment, body });
    const { undoing, original = '' } = edit;
    if (spec.uncrossed) {
      const edge = sideOf(spec) === 'start' ? 0 : undefined;
      return withBlock(text, name, {
        comment,
        body,
        at: formerPlace(text, original, name) ?? edge,
      });
    }
    const at = sideOf(undoing?.before?.spec ?? spec);
    return withNewBlock(text, {
      name,
      comment,
      body,
      at,
      members: membersFor(edit),
      isUndo: !!undoing,
    });
  }, cleared);
}
