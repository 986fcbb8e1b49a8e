// A step whose record has lost a field could be taken for one that found nothing, and its undo would
// then delete what it should restore. So each step carries a checksum of all that it says.
import { sha256 } from '@niwa/files';
import { isDict, type Step } from '@niwa/model';
import { storeStep } from './records.ts';

/** Makes the text independent of the order of keys, and of how a large integer is held. */
function canonical(_key: string, value: unknown): unknown {
  if (typeof value === 'bigint' || typeof value === 'number') return `#${value}`;
  if (!isDict(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

export function checksumOf(step: Step): string {
  return sha256(JSON.stringify(storeStep({ ...step, checksum: undefined }), canonical)).slice(
    0,
    16,
  );
}
