import { isDict, isList, type Value } from '@niwa/model';

/** `section.name`, with any subsection between the two. */
export const GIT_NAME = /^[a-z\d-]+\.([^\n\0]*\.)?[a-z][a-z\d-]*$/i;

/** Only a subsection keeps its case. */
export function foldGitName(name: string): string {
  return name.replace(/^[^.]*|[^.]*$/g, (part) => part.toLowerCase());
}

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
