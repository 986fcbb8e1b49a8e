// A step records the value that it found as that release of niwa read it, and niwa 0.3 read YAML's `no`
// or `3.10` otherwise. So a file that has its archived bytes back is undone, however its keys read now.
import { readSystemFile, sha256 } from '@niwa/files';
import {
  type Attempt,
  type Attempts,
  effectFields,
  groupBy,
  type Machine,
  type Reversal,
} from '@niwa/model';
import { fileOf } from '../shared/address.ts';

/** The attempts of an undo, with those marked whose file is as it was before the oldest of their steps. */
export function markRestored<R extends Reversal>(
  machine: Machine,
  reversals: readonly R[],
  attempts: Attempts<R>,
): Map<R, Attempt> {
  const marked = new Map(attempts);
  for (const [file, own] of groupBy(reversals, ({ key }) => fileOf(key))) {
    const oldest = own.at(-1);
    if (!oldest || marked.get(oldest)?.status !== 'tried') continue;
    const bytes = Buffer.from(readSystemFile(machine, file) ?? '', 'latin1');
    if (sha256(bytes) !== effectFields(oldest.step.effect).previous) continue;
    for (const each of own) marked.set(each, { status: 'tried', restored: true });
  }
  return marked;
}
