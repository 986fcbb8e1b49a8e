import { MASK } from '@niwa/model';
import {
  assignedSecrets,
  mayBeSecret,
  namedSecrets,
  placedSecrets,
  randomWords,
} from './contexts.ts';
import { isSecretField } from './query.ts';
import { ALLOW, KEY_END, KEY_START, linesToHide, looksLikeCredential } from './scan.ts';
import { holdsPrivateKey, mayHoldKeyOrToken, tokensIn } from './tokens.ts';

/** Any password in an address, and over HTTP a user's name too, which is often a token. */
const LOGIN = /(?<=https?:\/\/)[^\s/"']+(?=@)|(?<=:\/\/)[^\s/:"']*:[^\s/"']+(?=@)/gi;
const QUERY_FIELD = /(?<=[?&]([\w.-]{1,100})=)[^\s&#"'`]+/g;
/** As in `niwa add secret NAME`: what follows is what a secret is called. */
const SECRET_BY_NAME = /(?<![\w-])secret (?![=:])/g;
/** The scan may have read only the start of a value. */
const REST_OF_WORD = /[\w+/=.~-]*/;
/** A line inside a private key: a word, or a field of its header. */
const KEY_BODY = /^\s*([\w+/=]+|[A-Z][\w-]+: [\w+/=@., -]*)\s*$/;
/** A private key's text on a line that may have code as well, which must not hide behind it. */
const KEY_TEXT =
  /-*(?:BEGIN|END) [A-Z\d ]{0,20}PRIVATE KEY(?: BLOCK)?-*(?:\\+[rn]| ?[\w+/=]{20,}|[\w+/=])*|[\w+/=-]{20,}/g;
/** Keeps a place while the scan looks at the rest, which would take the mask's words for a value. */
const HOLE = '\uffff';

type Finder = (line: string) => string[];

const EVERY_FINDER: readonly Finder[] = [tokensIn, namedSecrets, placedSecrets, randomWords];
/** These are rarely wrong about a path, an identity or a sentence. */
const SURE_FINDERS: readonly Finder[] = [tokensIn, assignedSecrets, placedSecrets];

function maskFound(line: string, finders: readonly Finder[]): string {
  const rest = line
    .replaceAll(MASK, HOLE)
    .replace(QUERY_FIELD, (value, name: string) => (isSecretField(name, value) ? HOLE : value));
  const judged = rest.trim().replace(SECRET_BY_NAME, '');
  const values = finders
    .flatMap((find) => find(judged))
    .filter((value) => !value.includes(HOLE))
    .sort((a, b) => b.length - a.length)
    .map((value) => value.replace(/[^\w ]/g, '\\$&'));
  const found =
    values.length > 0 && new RegExp(`(?:${values.join('|')})${REST_OF_WORD.source}`, 'g');
  return (found ? rest.replace(found, HOLE) : rest).replaceAll(HOLE, MASK);
}

const masked = (line: string): string =>
  maskFound(line.replaceAll(MASK, HOLE).replace(LOGIN, HOLE), EVERY_FINDER);

const maySayAnything = (text: string): boolean =>
  mayBeSecret(text) || mayHoldKeyOrToken(text) || /[?&][\w.-]+=/.test(text);

/** Masks a text that comes a few lines at a time, over which a private key may stretch. */
export function credentialMasker(): (lines: string) => string {
  let inKey = false;
  const maskLine = (line: string): string => {
    if (line === '' || (!inKey && !maySayAnything(line))) return line;
    const isKey = inKey || holdsPrivateKey(line.trim());
    inKey = isKey && (inKey || KEY_START.test(line)) && !KEY_END.test(line);
    if (!isKey) return masked(line);
    return KEY_BODY.test(line) ? MASK : masked(line.replace(KEY_TEXT, HOLE));
  };
  return (lines) => lines.split('\n').map(maskLine).join('\n');
}

/** A message, or what a program printed, with a mask for each credential and the other words kept. */
export function maskCredentials(text: string): string {
  return credentialMasker()(text);
}

/** Any text that niwa shows or keeps, with a mask for what can hardly be anything but a credential. */
export function maskEvident(text: string): string {
  if (!maySayAnything(text)) return text;
  return text
    .split('\n')
    .map((line) => (line.includes(ALLOW) ? line : maskFound(line, SURE_FINDERS)))
    .join('\n');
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
