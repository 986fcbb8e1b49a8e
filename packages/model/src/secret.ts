import type { Writer } from './ports.ts';
import type { Claim } from './resource.ts';
import { isDict, isList, type Value } from './value.ts';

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

function mentionsSecret(value: Value): boolean {
  if (isDict(value) && Object.hasOwn(value, 'secret')) return true;
  return (isDict(value) || isList(value)) && Object.values(value).some(mentionsSecret);
}

/** Whether the bytes behind a claim hold a secret, and so must not be shown, copied or archived plain. */
export function bearsSecret(claim: Claim | null | undefined): boolean {
  return !!claim && mentionsSecret(claim.spec);
}

const AGE_HEADERS = ['age-encryption.org/', '-----BEGIN AGE ENCRYPTED FILE-----'];

export function isSealed(bytes: Uint8Array): boolean {
  const start = String.fromCharCode(...bytes.subarray(0, 64));
  return AGE_HEADERS.some((header) => start.startsWith(header));
}

/** Judges text by how it looks, for what nobody has declared to be a secret. */
export interface CredentialScan {
  /** `name` is what the value is stored under. */
  value(name: string, text: string): boolean;
  /** The numbers of the lines that hold one. */
  lines(name: string, bytes: Uint8Array): readonly number[];
}
