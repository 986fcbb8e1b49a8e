// Opens age files, and tells one that is damaged from one that has another key.

/** `locked`: it is whole as far as can be told, and none of the given keys fits it. */
export type Unopened = 'locked' | 'damaged';

/** The payload's nonce and the tag of its one chunk, which even an empty file has. */
const EMPTY_PAYLOAD_BYTES = 32;
const KEY_LENGTH = 74;
const HEADER_END = /\n--- [A-Za-z0-9+/]{43}\n/;
const FOR_PASSPHRASE = /^[^\n]*\n-> scrypt /;
/** age-encryption has no error classes. Whatever else it throws is about the file's bytes. */
const NO_KEY_FITS = /^no identity matched/;

export const loadAge = (): Promise<typeof import('age-encryption')> => import('age-encryption');

/** Throws if the file is armoured and its armour is broken. */
async function unarmoured(bytes: Uint8Array): Promise<Buffer> {
  const text = new TextDecoder().decode(bytes).trim();
  return Buffer.from(text.startsWith('-----BEGIN') ? (await loadAge()).armor.decode(text) : bytes);
}

function contentLength(file: Buffer): number {
  const end = HEADER_END.exec(file.toString('latin1'));
  return end ? file.length - end.index - end[0].length - EMPTY_PAYLOAD_BYTES : -1;
}

/** Opens a binary or an armoured age file. */
export async function decrypt(
  bytes: Uint8Array,
  using: { readonly keys?: readonly string[]; readonly passphrase?: string },
): Promise<Uint8Array | Unopened> {
  const decrypter = new (await loadAge()).Decrypter();
  try {
    for (const key of using.keys ?? []) decrypter.addIdentity(key);
  } catch {
    // The key is at fault, which says nothing of the file.
    return 'locked';
  }
  if (using.passphrase) decrypter.addPassphrase(using.passphrase);
  try {
    const file = await unarmoured(bytes);
    return contentLength(file) < 0 ? 'damaged' : await decrypter.decrypt(file);
  } catch (error) {
    return error instanceof Error && NO_KEY_FITS.test(error.message) ? 'locked' : 'damaged';
  }
}

/** Whether a file is under a passphrase and has room for a key, which is all that shows without opening it. */
export async function mayBeKeyBackup(bytes: Uint8Array): Promise<boolean> {
  if ((await decrypt(bytes, {})) === 'damaged') return false;
  const file = await unarmoured(bytes);
  return FOR_PASSPHRASE.test(file.toString('latin1')) && contentLength(file) >= KEY_LENGTH;
}
