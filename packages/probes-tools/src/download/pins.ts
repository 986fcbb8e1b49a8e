import type { Pinning } from '@niwa/kind';
import { type Lockfile, VERSION } from '@niwa/lockfile';
import type { Claim, Machine } from '@niwa/model';
import { withDownload } from './fetch.ts';
import { DOWNLOAD, type Spec } from './spec.ts';

/** Letter case counts in an address, as it does in no other pin's name. */
export function hashFor(lock: Lockfile, { spec: { url = '' } }: Claim<Spec>): string | undefined {
  return lock.download?.[url]?.sha256;
}

export function downloadPinning(machine: Machine): Pinning<Spec> {
  return {
    table: DOWNLOAD,
    nameOf: ({ spec }) => spec.url,
    isPinned: (lock, declaration) => hashFor(lock, declaration) !== undefined,
    repin: (lock, { key, spec: { url = '' } }, writer) =>
      withDownload(machine, { writer }, { key, url }, async (_file, sha256) => ({
        lock: { ...lock, niwa: VERSION, download: { ...lock.download, [url]: { sha256 } } },
      })),
  };
}
