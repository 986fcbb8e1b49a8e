import type { Content, FileWriter, Writer } from './ports.ts';
import { type Dict, isDict, isList, mapEntries, type Value } from './value.ts';

/** What a screen has in the place of a credential. */
export const MASK = '(a credential, not shown)';

/** A shorter secret, such as a PIN, turns up by chance. It is recognised only as a whole value. */
export const SHORTEST_TRACED = 6;

/** The name of a secret, and where to look for it. Never its value. */
export interface Secret {
  readonly name: string;
  readonly from?: string;
}

export interface Vault {
  /** Changes when the secret does, if that can be told without reading it. */
  fingerprint(secret: Secret): string | undefined;
  /** Throws when it cannot be had. No error ever holds any of a value. */
  reveal(secret: Secret): Promise<string>;
  /** The value, if it comes from an age file that opens here. That raises no dialog, so a plan may ask. */
  peek(secret: Secret): Promise<string | undefined>;
  /** Encrypts to this machine's key, which is made if there is none. */
  seal(bytes: Uint8Array, writer: Writer): Promise<Uint8Array>;
  unseal(bytes: Uint8Array): Promise<Uint8Array>;
  /** Makes this machine's key if there is none. `sealRecord` needs it. */
  ensureKey(writer: Writer): Promise<void>;
  /** Encrypts a record of the journal, as one word. */
  sealRecord(text: string): string;
  /** Nothing, when no key on this machine opens it. */
  openRecord(sealed: string): string | undefined;
}

/** The value of each secret. Without `reveal` it raises no dialog, and gives nothing unless it has them all. */
export async function readSecrets<Key>(
  vault: Vault,
  secrets: Iterable<readonly [Key, Secret]>,
  reveal: boolean | undefined,
): Promise<Map<Key, string> | undefined> {
  const values = new Map<Key, string>();
  for (const [key, secret] of secrets) {
    const value = await (reveal ? vault.reveal(secret) : vault.peek(secret));
    if (value === undefined) return undefined;
    values.set(key, value);
  }
  return values;
}

/** The next step for a value that is held back from the repo. */
export const SEAL_IT =
  '`niwa add secret NAME` seals it, and a template or a key can then take it from niwa.secret';

/** How to give a secret a new value, as an instruction without its full stop. */
export function howToStore({ name, from }: Secret): string {
  if (from === 'op' || from === 'external') return `change ${name} in 1Password`;
  return from === 'keychain'
    ? `run \`security add-generic-password -U -s niwa -a ${name} -w\``
    : `run \`niwa add secret ${name}\``;
}

/**
 * Says what is secret: any value that the vault has ever read or sealed on this machine, whichever kind
 * placed it, and whatever looks like a credential.
 */
export interface CredentialScan {
  /** Whether a text has the value of one of the vault's secrets in it. */
  knows(text: string): boolean;
  /** `name` is what the value is stored under. */
  value(name: string, text: string): boolean;
  /** Whether `mask` would hide any part of a text. */
  words(text: string): boolean;
  /** The numbers of the lines that no diff may show. */
  lines(bytes: Uint8Array): readonly number[];
  /** Whether content of any size has a secret in it. */
  holds(content: Content): boolean;
  /** Hides the secrets in a name, a command or a sentence, and keeps its other words. */
  mask(text: string): string;
  /** The same for a program's output or for code, a few lines at a time. It hides whatever is doubtful too. */
  outputMasker(): (lines: string) => string;
  /** Changes whenever another secret becomes known. */
  readonly revision: string;
  /** Makes what it has learnt durable. The caller holds the apply lock. */
  remember(files: FileWriter): Promise<void>;
}

/** What it takes to keep secrets. An engine whose kinds hold none does without. */
export interface Secrecy {
  readonly vault?: Vault;
  readonly scan?: CredentialScan;
}

/** A value is judged by the name that it stands under: its own, or else that of the resource. */
export function holdsCredential(
  scan: CredentialScan | undefined,
  name: string,
  value: Value | undefined,
): boolean {
  if (!scan) return false;
  if (typeof value === 'string') return scan.value(name, value);
  if (typeof value === 'number' || typeof value === 'bigint')
    return String(value).length >= SHORTEST_SECRET_NUMBER && scan.knows(String(value));
  if (value instanceof Uint8Array) return scan.holds(value);
  if (isList(value)) return value.some((item) => holdsCredential(scan, name, item));
  const entries = isDict(value) ? Object.entries(value) : [];
  return entries.some(
    ([key, item]) => scan.words(key) || holdsCredential(scan, key === 'value' ? name : key, item),
  );
}

/** A table less each entry, at any depth, whose name has a secret in it. For a baseline, which keeps no values. */
export function withoutSecretNames(scan: CredentialScan | undefined, table: Dict): Dict {
  const kept = Object.entries(table).filter(([name]) => !scan?.words(name));
  return mapEntries(Object.fromEntries(kept), (item) =>
    isDict(item) ? withoutSecretNames(scan, item) : item,
  );
}

/** A smaller number is a size or a mode, whatever secret has the same digits. */
const SHORTEST_SECRET_NUMBER = 4;
