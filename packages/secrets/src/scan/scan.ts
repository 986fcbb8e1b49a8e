import { mayBeSecret, namedSecrets, placedSecrets, randomWords } from './contexts.ts';
import { isSecretUnder } from './names.ts';
import { holdsPrivateKey, holdsToken, mayHoldKeyOrToken } from './tokens.ts';

export const ALLOW = 'niwa:allow';

/** The start of a value says enough about it. */
const LONGEST_VALUE = 300;

const BLOCK_EDGE = /-----(?:BEGIN|END) |<\/?data>/g;
const WRAPPED_DATA = /^[\w+/=]{60,200}$/;

/** In a property list, `<key>` holds a setting's name and no credential. */
const PLIST_KEY =
  /<key>(?=[^<]*<\/key>\s*<(true|false|string|integer|real|date|data|dict|array)\b)/g;
/** What stands in for that tag, so that neither the tag nor the name is taken for a value. */
const PLIST_NAME = '<::::';

export const KEY_START = /BEGIN [A-Z\d ]{0,20}PRIVATE KEY|^PuTTY-User-Key-File-/;
export const KEY_END = /-----END |^Private-MAC:/;

function encodingOf([first, second, third, fourth]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || (first && third && second === 0 && fourth === 0))
    return 'utf-16le';
  return first === 0xfe && second === 0xff ? 'utf-16be' : 'utf-8';
}

/** Whether bytes are no text at all. Only tokens and private keys are looked for in those. */
export const isBinary = (bytes: Uint8Array): boolean =>
  encodingOf(bytes) === 'utf-8' && bytes.includes(0);

/** What is no text gets a character for each byte, which is many times quicker than UTF-8. */
export function decode(bytes: Uint8Array): string {
  return isBinary(bytes)
    ? Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('latin1')
    : new TextDecoder(encodingOf(bytes)).decode(bytes);
}

/** For each line, whether it is part of encoded data: a certificate, a picture, a sealed file. */
function encodedLines(lines: readonly string[]): boolean[] {
  let inBlock = false;
  return lines.map((line, index) => {
    const edge = line.match(BLOCK_EDGE)?.at(-1);
    if (edge) inBlock = edge === '<data>' || edge.includes('BEGIN');
    const neighbours = [lines[index - 1] ?? '', lines[index + 1] ?? ''];
    const isWrapped = /^[\w+/=]+$/.test(line) && neighbours.some((each) => WRAPPED_DATA.test(each));
    return inBlock || edge !== undefined || isWrapped;
  });
}

/** By the index of each line that looks like a credential, what kind that is. */
export function findingsIn(text: string): Map<number, string> {
  const findings = new Map<number, string>();
  const mayHoldToken = mayHoldKeyOrToken(text);
  const isSuspectText = !text.includes('\0') && mayBeSecret(text);
  if (!mayHoldToken && !isSuspectText) return findings;

  const lines = text.split('\n').map((line) => line.trim());
  const named = text.includes('<key>') ? text.replace(PLIST_KEY, PLIST_NAME).split('\n') : lines;
  let encoded: boolean[] | undefined;
  const findingAt = (line: string, index: number): string | undefined => {
    if (mayHoldToken && holdsPrivateKey(line)) return 'a private key';
    if (mayHoldToken && holdsToken(line)) return 'an access token';
    if (!isSuspectText) return undefined;
    // A property list gives the name on the line above.
    const [above = '', own = ''] = [named[index - 1]?.trim(), named[index]?.trim()];
    const whole = above.startsWith(PLIST_NAME) && above.endsWith('</key>') ? above + own : own;
    if (!mayBeSecret(whole)) return undefined;
    if (namedSecrets(whole).length > 0 || placedSecrets(line).length > 0)
      return 'a password or a key';
    if (randomWords(whole).length === 0) return undefined;
    encoded ??= encodedLines(lines);
    return encoded[index] ? undefined : 'a long random word';
  };
  for (const [index, line] of lines.entries()) {
    const what = findingAt(line, index);
    if (what && !line.includes(ALLOW)) findings.set(index, what);
  }
  return findings;
}

/** The lines, from 1, that no screen may show: each finding, and a private key to its end. */
export function linesToHide(bytes: Uint8Array): number[] {
  const text = decode(bytes);
  const findings = findingsIn(text);
  let inKey = false;
  return text.split('\n').flatMap((line, index) => {
    const isHidden = inKey || findings.has(index);
    inKey = isHidden && (inKey || KEY_START.test(line)) && !KEY_END.test(line);
    return isHidden ? index + 1 : [];
  });
}

/** Whether a value, stored under `name`, would be refused by the scan. */
export function looksLikeCredential(name: string, value: string): boolean {
  const text = value.includes('\n') ? value : `${name} = ${value}`;
  return isSecretUnder(name, value.slice(0, LONGEST_VALUE), true) || findingsIn(text).size > 0;
}
