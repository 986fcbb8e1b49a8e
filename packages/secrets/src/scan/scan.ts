import type { Diagnostic, Location, Machine } from '@niwa/model';
import { namedSecrets, placedSecrets, randomWords } from './contexts.ts';
import { isSecretUnder } from './names.ts';
import { holdsPrivateKey, holdsToken } from './tokens.ts';

export const ALLOW = 'niwa:allow';
/** A file larger than this is not a dotfile with a token in it. */
export const MOST_SCANNED_BYTES: number = 32 * 1024 * 1024;
/** At the top of the repo. Further down, these are names like any other. */
const NIWAS_OWN = ['secrets', 'niwa.lock', '.luaurc'];

/** The start of a value says enough about it. */
const LONGEST_VALUE = 300;

const BLOCK_EDGE = /-----(?:BEGIN|END) |<\/?data>/g;
const WRAPPED_DATA = /^[\w+/=]{60,200}$/;

export const KEY_START = /BEGIN [A-Z\d ]{0,20}PRIVATE KEY|^PuTTY-User-Key-File-/;
export const KEY_END = /-----END |^Private-MAC:/;

/** A line that looks like a credential. It never repeats what it found. */
export interface Suspicion extends Diagnostic {
  readonly location: Location;
}

function encodingOf([first, second, third, fourth]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || (first && third && second === 0 && fourth === 0))
    return 'utf-16le';
  return first === 0xfe && second === 0xff ? 'utf-16be' : 'utf-8';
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

/** For each line, what kind of credential it holds, if any. */
function findingsIn(text: string): (string | undefined)[] {
  const isText = !text.includes('\0');
  const lines = text.split('\n').map((line) => line.trim());
  const encoded = encodedLines(lines);
  return lines.map((line, index) => {
    if (line.includes(ALLOW)) return undefined;
    if (holdsPrivateKey(line)) return 'a private key';
    if (holdsToken(line)) return 'an access token';
    if (!isText) return undefined;
    // A property list gives the name on the line above.
    const above = lines[index - 1] ?? '';
    const named = /^<key>[^<]*<\/key>$/.test(above) ? above + line : line;
    if (namedSecrets(named).length > 0 || placedSecrets(line).length > 0)
      return 'a password or a key';
    return !encoded[index] && randomWords(named).length > 0 ? 'a long random word' : undefined;
  });
}

const decode = (bytes: Uint8Array): string => new TextDecoder(encodingOf(bytes)).decode(bytes);

/** The lines, from 1, that no screen may show: each finding, and a private key to its end. */
export function linesToHide(bytes: Uint8Array): number[] {
  const text = decode(bytes);
  const findings = findingsIn(text);
  let inKey = false;
  return text.split('\n').flatMap((line, index) => {
    const isHidden = inKey || findings[index] !== undefined;
    inKey = isHidden && (inKey || KEY_START.test(line)) && !KEY_END.test(line);
    return isHidden ? index + 1 : [];
  });
}

/** `file` is what the findings call it, and `source` is its place in the repo. */
export function scanForCredentials(file: string, bytes: Uint8Array, source = file): Suspicion[] {
  const call = `niwa.not_secret(${JSON.stringify(`@self/${source}`)})`;
  return findingsIn(decode(bytes)).flatMap((what, index) => {
    if (!what) return [];
    return {
      message: `line ${index + 1} of ${file} looks like a credential: ${what}`,
      remedy: `Keep it out of the repo. If it is not secret, put "${ALLOW}" in a comment on that line, or ${call} in the config.`,
      location: { file, line: index + 1 },
      secret: true,
    };
  });
}

/** `name` is what the findings call the file, and `source` is the place it would have in the repo. */
export function scanFile(
  { files }: Machine,
  path: string,
  name: string,
  source = name,
): Suspicion[] {
  const stat = files.follow(path);
  const readable = stat?.type === 'file' && stat.size <= MOST_SCANNED_BYTES;
  return readable ? scanForCredentials(name, files.read(path), source) : [];
}

export function scanRepo(machine: Machine, folder = ''): Suspicion[] {
  const { files, paths } = machine;
  return files.list(`${paths.config}/${folder}`).flatMap(({ name, type }) => {
    const file = folder + name;
    if (name === '.git' || NIWAS_OWN.includes(file) || type === 'link') return [];
    return type === 'directory'
      ? scanRepo(machine, `${file}/`)
      : scanFile(machine, `${paths.config}/${file}`, file);
  });
}

/** Whether a value, stored under `name`, would be refused by the scan. */
export function looksLikeCredential(name: string, value: string): boolean {
  const text = value.includes('\n') ? value : `${name} = ${value}`;
  return isSecretUnder(name, value.slice(0, LONGEST_VALUE), true) || findingsIn(text).some(Boolean);
}
