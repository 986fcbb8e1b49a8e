import type { Pinning } from '@niwa/kind';
import { type Lockfile, VERSION } from '@niwa/lockfile';
import type { Claim, Machine } from '@niwa/model';
import { refuseWebPage } from '../programs/sniff.ts';
import { withDownload } from './fetch.ts';
import { DOWNLOAD, type Spec } from './spec.ts';
import { unpack } from './unpack.ts';

/** A path at which a web page is meant to be, or a template of one. */
const PAGE_NAME = /\.[xs]?html?(\.\w+)?$|\.(tmpl|tpl|template|hbs|mustache|j2|erb|php)$/i;

/** Letter case counts in an address, as it does in no other pin's name. */
export function hashFor(lock: Lockfile, { spec: { url = '' } }: Claim<Spec>): string | undefined {
  return lock.download?.[url]?.sha256;
}

export function downloadPinning(machine: Machine): Pinning<Spec> {
  return {
    table: DOWNLOAD,
    nameOf: ({ spec }) => spec.url,
    isPinned: (lock, declaration) => hashFor(lock, declaration) !== undefined,
    // Other machines get this pin, so it is made only of what apply could place.
    repin: (lock, { key, spec: { url = '', unpack: isPacked } }, writer) =>
      withDownload(machine, { writer }, { key, url }, async (file, sha256) => {
        if (isPacked || !PAGE_NAME.test(key)) refuseWebPage(machine, file, url);
        if (isPacked) await unpack(machine, writer, { archive: file, url }, `${file}-unpacked`);
        return {
          lock: { ...lock, niwa: VERSION, download: { ...lock.download, [url]: { sha256 } } },
        };
      }),
  };
}
