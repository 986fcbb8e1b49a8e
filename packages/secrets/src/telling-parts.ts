// The bytes by which a secret is recognised elsewhere: its value, its usual spellings, and its telling parts.
import { SHORTEST_TRACED } from '@niwa/model';
import { namedSecrets, placedSecrets } from './scan/contexts.ts';
import { MAY_NAME_A_SECRET } from './scan/names.ts';
import { looksIssued, looksMixed } from './scan/values.ts';
import { spellingsOf } from './spellings.ts';

/** A line that is nothing but a password, a recovery code or a row of base64. */
const BARE_VALUE = /^(?![#~]|\/[a-z])[^\s[\]{}<>=:]+={0,2}$/;
/** A shorter bare value counts only if it has letters and digits, or is the first line, as `pass` keeps a password. */
const SHORTEST_BARE_WORD = 12;

function isBareValue(line: string, index: number): boolean {
  const isTelling = index === 0 || line.length >= SHORTEST_BARE_WORD || looksMixed(line);
  return isTelling && BARE_VALUE.test(line) && !/^[A-Z_]+=$/.test(line);
}

/** In a file that is known to be secret, a name's hint is enough, even for a value that reads like a placeholder. */
function hintedValue(line: string): string[] {
  const [, name = '', value = ''] =
    /([\w.-]{1,100})"? ?[=:] ?["']?([^\s"']+)["']?,?$/.exec(line.slice(0, 400)) ?? [];
  return MAY_NAME_A_SECRET.test(name) && looksMixed(value) && !/^[~/$]|:\/\//.test(value)
    ? [value]
    : [];
}

/**
 * A secret of several lines is often a whole file, with lines that other files have too: `#!/bin/sh`,
 * `[default]` or `region = eu-central-1`. Only its passwords and its random words count.
 */
function partsOf(value: string): string[] {
  const lines = value.split('\n').map((line) => line.trim());
  return lines.flatMap((line, index) => [
    ...(isBareValue(line, index) ? [line] : []),
    ...line.split(/[\s"',;]+|[=:](?=[^=])/).filter(looksIssued),
    ...hintedValue(line),
    ...namedSecrets(line),
    ...placedSecrets(line),
  ]);
}

export function tellingParts(secret: string): Buffer[] {
  const value = secret.trim();
  if (Buffer.byteLength(value) < SHORTEST_TRACED) return value ? [Buffer.from(value)] : [];
  const parts = partsOf(value).map((part) => Buffer.from(part));
  return [Buffer.from(value), ...parts, ...spellingsOf(value)].filter(
    ({ length }) => length >= SHORTEST_TRACED,
  );
}
