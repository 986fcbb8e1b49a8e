// The journal is read synchronously by every plan, and age is asynchronous and slow to load. So its
// records are sealed with AES-256-GCM, under a key that is derived from the sealing key.
import { createCipheriv, createDecipheriv, createHmac, randomBytes } from 'node:crypto';

const CIPHER = 'aes-256-gcm';
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

const derived = (sealingKey: string): Buffer =>
  createHmac('sha256', sealingKey).update('niwa journal record').digest();

/** The nonce, the ciphertext and the tag, in base64. */
export function sealRecord(sealingKey: string, text: string): string {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(CIPHER, derived(sealingKey), nonce);
  const parts = [nonce, cipher.update(text, 'utf8'), cipher.final(), cipher.getAuthTag()];
  return Buffer.concat(parts).toString('base64');
}

/** Nothing, if it is damaged or none of the keys sealed it. */
export function openRecord(sealingKeys: readonly string[], sealed: string): string | undefined {
  const bytes = Buffer.from(sealed, 'base64');
  for (const key of sealingKeys) {
    try {
      const decipher = createDecipheriv(CIPHER, derived(key), bytes.subarray(0, NONCE_BYTES));
      decipher.setAuthTag(bytes.subarray(-TAG_BYTES));
      const plain = decipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES));
      return Buffer.concat([plain, decipher.final()]).toString();
    } catch {
      // The tag does not fit this key.
    }
  }
  return undefined;
}
