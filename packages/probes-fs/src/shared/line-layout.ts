// Blocks and git's variables are both runs of lines, so in one file they are ordered against each other.
import { markersIn } from '../block/markers.ts';
import { fenceAround, fencesIn } from '../keys/blocks.ts';
import { gitMember } from '../keys/git-names.ts';
import { variablesIn } from '../keys/git-sections.ts';
import type { FileLayout, Member } from './lineup.ts';

/** The family of the lineups that have blocks and git's keys. */
export const LINES = 'lines';

/** No name in git's config has a NUL. */
export const blockMember = (name: string): Member => ({ id: `\0${name}` });

export const isBlockId = (id: string): boolean => id.startsWith('\0');

export const describeMember = (id: string): string =>
  isBlockId(id) ? `the block "${id.slice(1)}"` : `"${id.replace(/\n\d+$/, '')}"`;

type Located = readonly [Member, offset: number];

export function blocksIn(text: string): Located[] {
  return markersIn(text).flatMap(({ opens, name, start }) =>
    opens ? [[blockMember(name), start]] : [],
  );
}

/** A variable inside a block has no position of its own. `encoding` is that of the text's characters. */
export function gitMembersIn(text: string, encoding: 'latin1' | 'utf8'): Located[] {
  const fences = fencesIn(text);
  return variablesIn(text)
    .filter(({ start }) => !fenceAround(fences, start))
    .map(({ name, nth, start }) => [gitMember(Buffer.from(name, encoding).toString(), nth), start]);
}

/** The text is read as git's config only if one of its variables is asked for. */
export function lineLayout(text: string, encoding: 'latin1' | 'utf8'): FileLayout {
  const byId = (all: Located[]): Map<string, number> =>
    new Map(all.map(([{ id }, at]) => [id, at]));
  let blocks: Map<string, number> | undefined;
  let variables: Map<string, number> | undefined;
  return () => (id) => {
    if (isBlockId(id)) blocks ??= byId(blocksIn(text));
    else variables ??= byId(gitMembersIn(text, encoding));
    return (isBlockId(id) ? blocks : variables)?.get(id);
  };
}

/** The blocks and variables of a git config, from top to bottom. */
export function lineMembersIn(text: string, encoding: 'latin1' | 'utf8'): Member[] {
  return [...blocksIn(text), ...gitMembersIn(text, encoding)]
    .sort(([, a], [, b]) => a - b)
    .map(([member]) => member);
}
