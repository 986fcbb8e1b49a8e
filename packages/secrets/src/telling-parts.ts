// The texts by which a secret is recognised elsewhere: its value, its telling lines, and their usual encodings.
import { SHORTEST_TRACED } from '@niwa/model';
import { namedSecrets, placedSecrets } from './scan/contexts.ts';
import { looksIssued, looksMixed } from './scan/values.ts';

/** A shorter word with letters and digits is mostly a setting, such as `us-east-1`. */
const SHORTEST_TELLING_WORD = 12;

const ONE_WORD = /^[^\s[\]{}<>]+$/;
const isTellingWord = (word: string): boolean =>
  word.length >= SHORTEST_TELLING_WORD && (looksIssued(word) || looksMixed(word));

/**
 * A secret of several lines is often a whole file, with lines that any such file has: `[default]`, or
 * `Host *`. Only its other lines count, and the passwords in them.
 */
function partsOf(value: string): string[] {
  const lines = value.split('\n').map((line) => line.trim());
  return lines.flatMap((line) => {
    const words = line.split(/[\s"',;]+/);
    const isTelling = ONE_WORD.test(line) || words.some(isTellingWord);
    return [...(isTelling ? [line] : []), ...namedSecrets(line), ...placedSecrets(line)];
  });
}

/** Inside a longer text, base64 spells a value in one of three ways. The edges depend on its neighbours. */
function inBase64(value: string): string[] {
  const bytes = Buffer.from(value);
  return [0, 1, 2].map((skipped) => {
    const groups = Math.floor((bytes.length - skipped) / 3);
    return bytes.toString('base64', skipped, skipped + groups * 3);
  });
}

/** As JSON, an address, XML, a shell's quotes and a JSON Pointer write it. */
const escapesOf = (value: string): string[] => [
  JSON.stringify(value).slice(1, -1),
  encodeURIComponent(value),
  value.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;'),
  value.replaceAll("'", "'\\''"),
  value.replaceAll('~', '~0').replaceAll('/', '~1'),
];

export function tellingParts(secret: string): string[] {
  const value = secret.trim();
  const encoded = [...escapesOf(value), ...inBase64(value), Buffer.from(value).toString('hex')];
  const others = value.length < SHORTEST_TRACED ? [] : [...partsOf(value), ...encoded];
  const parts = [value, ...others.filter((part) => part.length >= SHORTEST_TRACED)];
  return [...new Set(parts)].filter(Boolean);
}
