import { isDict, isList, type Value } from '@niwa/model';
import type { Member } from '../shared/lineup.ts';

/** `section.name`, with any subsection between the two. */
export const GIT_NAME = /^[a-z\d-]+\.([^\n\0]*\.)?[a-z][a-z\d-]*$/i;

/** Only a subsection keeps its case. */
export function foldGitName(name: string): string {
  return name.replace(/^[^.]*|[^.]*$/g, (part) => part.toLowerCase());
}

/** An included file may set any key, and the last value wins. */
export const GIT_INCLUDE: RegExp = /^include(if\..*)?\.path$/s;

/** Keys whose order counts against each other. Those that match one pattern, with the same captures, share a lane. */
const RIVAL_KEYS: readonly RegExp[] = [
  // git goes through the sections that match a URL from the top of the file.
  /^(credential|http)\.(?:.*\.)?([^.]+)$/s,
  // Of several that match equally well, the first wins.
  /^url\..*\.(insteadof|pushinsteadof)$/s,
  /^gc\..*\.reflogexpire(?:unreachable)?$/s,
  // Trailers are added, and hooks run, in the order of the file.
  /^trailer\..*\.(?:key|cmd|command)$/s,
  /^hook\..*\.event$/s,
  // These make one list, in which a later entry overrides an earlier.
  /^(?:transfer|receive|uploadpack)\.hiderefs$/,
  // Several names for one setting, of which the last wins.
  /^gpg\.(?:openpgp\.)?program$/,
  /^core\.comment(?:char|string)$/,
  /^merge\.(?:log|summary)$/,
  /^add\.ignore-?errors$/,
  /^(?:re)?pack\.writebitmaps$/,
  /^diff\.suppress-?blank-?empty$/,
  /^(?:color\.(diff|status|pager)|(diff|status|pager)\.color)$/,
  /^color\.diff\.(?:context|plain)$/,
  /^color\.status\.(?:added|updated)$/,
  /^color\.grep\.match(?:context|selected)?$/,
];

function laneOf(name: string): string {
  for (const [row, pattern] of RIVAL_KEYS.entries()) {
    const captures = pattern.exec(name)?.slice(1);
    if (captures) return [row, ...captures.filter(Boolean)].join(' ');
  }
  return name;
}

/** The `nth` value of a key, by its folded name. */
export function gitMember(name: string, nth: number): Member {
  const id = nth === 0 ? name : `${name}\n${nth}`;
  return GIT_INCLUDE.test(name) ? { id } : { id, lane: laneOf(name) };
}

export const gitValues = (value: Value | undefined): readonly Value[] =>
  isList(value) ? value : [value ?? []].flat();

/** To git every value is text, and one value is a list of one. */
export function asGitValue(value: Value): Value {
  if (isList(value)) return value.length === 1 ? asGitValue(value[0] ?? '') : value.map(asGitValue);
  if (isDict(value)) return value;
  const text = String(value);
  if (text === 'true' || text === 'false') return text === 'true';
  return /^(0|-?[1-9]\d{0,14})$/.test(text) ? Number(text) : text;
}

/** Where a boolean is meant, git has several words for each. */
export function understandGitValue(value: Value, like: Value | undefined): Value {
  if (typeof like !== 'boolean' || isList(value)) return asGitValue(value);
  if (/^(true|yes|on|1)$/i.test(String(value))) return true;
  return /^(false|no|off|0|)$/i.test(String(value)) ? false : value;
}
