import { MASK } from '@niwa/model';
import { namedSecrets, placedSecrets, randomWords } from './contexts.ts';
import { isSecretField } from './query.ts';
import { ALLOW, KEY_END, KEY_START, linesToHide, looksLikeCredential } from './scan.ts';
import { holdsPrivateKey, tokensIn } from './tokens.ts';

/** Any password in an address, and over HTTP a user's name too, which is often a token. */
const LOGIN = /(?<=https?:\/\/)[^\s/"']+(?=@)|(?<=:\/\/)[^\s/:"']*:[^\s/"']+(?=@)/gi;
const QUERY_FIELD = /(?<=[?&]([\w.-]{1,100})=)[^\s&#"'`]+/g;
/** As in `niwa add secret NAME`: what follows is what a secret is called. */
const SECRET_BY_NAME = /(?<![\w-])secret (?![=:])/g;
/** The scan may have read only the start of a value. */
const REST_OF_WORD = /[\w+/=.~-]*/;
/** Keeps a place while the scan looks at the rest, which would take the mask's words for a value. */
const HOLE = '\uffff';

function masked(line: string): string {
  const rest = line
    .replaceAll(MASK, HOLE)
    .replace(LOGIN, HOLE)
    .replace(QUERY_FIELD, (value, name: string) => (isSecretField(name, value) ? HOLE : value));
  const judged = rest.trim().replace(SECRET_BY_NAME, '');
  const values = [tokensIn, namedSecrets, placedSecrets, randomWords]
    .flatMap((find) => find(judged))
    .sort((a, b) => b.length - a.length)
    .map((value) => value.replace(/[^\w ]/g, '\\$&'));
  const found =
    values.length > 0 && new RegExp(`(?:${values.join('|')})${REST_OF_WORD.source}`, 'g');
  return (found ? rest.replace(found, HOLE) : rest).replaceAll(HOLE, MASK);
}

/** A message, or what a program printed, with a mask for each credential and the other words kept. */
export function maskCredentials(text: string): string {
  let inKey = false;
  const lines = text.split('\n').map((line) => {
    const isKey = inKey || holdsPrivateKey(line.trim());
    inKey = isKey && (inKey || KEY_START.test(line)) && !KEY_END.test(line);
    return isKey ? MASK : masked(line);
  });
  return lines.join('\n');
}

/** Whether a value that was given for `name` must not be repeated, even in part. */
export function isUnfitToShow(name: string, value: string): boolean {
  return looksLikeCredential(name, value) || maskCredentials(value) !== value;
}

/** A file's lines, with the mask for the whole of each that holds a credential, as in a diff. */
export function maskedLines(bytes: Uint8Array): string[] {
  const hidden = new Set(linesToHide(bytes));
  return new TextDecoder()
    .decode(bytes)
    .split(/\r?\n/)
    .map((line, index) =>
      hidden.has(index + 1) || (!line.includes(ALLOW) && masked(line) !== line) ? MASK : line,
    );
}
