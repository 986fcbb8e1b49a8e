import { createHash } from 'node:crypto';

export function sha256(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex');
}

const AGE_HEADERS = ['age-encryption.org/', '-----BEGIN AGE ENCRYPTED FILE-----'];

export function isSealed(bytes: Uint8Array): boolean {
  const start = String.fromCharCode(...bytes.subarray(0, 64));
  return AGE_HEADERS.some((header) => start.startsWith(header));
}
