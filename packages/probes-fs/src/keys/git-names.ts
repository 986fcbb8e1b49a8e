import { isDict, isList, type Value } from '@niwa/model';
import type { Member } from '../shared/lineup.ts';

/** `section.name`, with any subsection between the two. */
export const GIT_NAME = /^[a-z\d-]+\.([^\n\0]*\.)?[a-z][a-z\d-]*$/i;

/** Only a subsection keeps its case. */
export function foldGitName(name: string): string {
  return name.replace(/^[^.]*|[^.]*$/g, (part) => part.toLowerCase());
}

/** An included file may set any key, and the last value wins. */
const INCLUDE = /^include(if\..*)?\.path$/s;
/** git goes through every credential section that matches a URL, from the top of the file. */
const CREDENTIAL = /^(credential\.)(?:.*\.)?/s;

/** The `nth` value of a key, by its folded name. */
export function gitMember(name: string, nth: number): Member {
  const id = nth === 0 ? name : `${name}\n${nth}`;
  return INCLUDE.test(name) ? { id } : { id, lane: name.replace(CREDENTIAL, '$1') };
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
