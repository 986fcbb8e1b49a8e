import type { Writer } from './ports.ts';
import { isDict, isList, type Value } from './value.ts';

/** What a screen has in the place of a credential. */
export const MASK = '(a credential, not shown)';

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
  /** Encrypts to this machine's key, which is made if there is none. */
  seal(bytes: Uint8Array, writer: Writer): Promise<Uint8Array>;
  unseal(bytes: Uint8Array): Promise<Uint8Array>;
}

/** Judges text by how it looks, for what nobody has declared to be a secret. */
export interface CredentialScan {
  /** `name` is what the value is stored under. */
  value(name: string, text: string): boolean;
  /** Whether a sentence quotes a token of a known issuer. */
  token(words: string): boolean;
  /** The numbers of the lines that hold one. */
  lines(bytes: Uint8Array): readonly number[];
}

/** A value is judged by the name that it stands under: its own, or else that of the resource. */
export function holdsCredential(
  scan: CredentialScan | undefined,
  name: string,
  value: Value | undefined,
): boolean {
  if (typeof value === 'string') return scan?.value(name, value) ?? false;
  if (isList(value)) return value.some((item) => holdsCredential(scan, name, item));
  const entries = isDict(value) ? Object.entries(value) : [];
  return entries.some(([key, item]) => holdsCredential(scan, key === 'value' ? name : key, item));
}
