import { isDeepStrictEqual } from 'node:util';
import {
  type ClonePin,
  type DownloadPin,
  type Lockfile,
  type ModulePin,
  type ReleasePin,
  sortedEntries,
  TABLES,
  type Table,
  type ToolPin,
} from './lockfile.ts';

type Pin = ReleasePin | ToolPin | ModulePin | ClonePin | DownloadPin;

export interface PinChange {
  readonly table: Table;
  readonly name: string;
  readonly change: 'added' | 'removed' | 'changed';
  readonly before?: Pin;
  readonly after?: Pin;
  /** Other bytes stand behind the same version, which an honest upstream never does. */
  readonly rehashed: boolean;
  /** For a person, such as `0.44.1 → 0.45.0`. */
  readonly summary: string;
}

const SHORT = 12;

/** A download has no version but its hash, so it is never `rehashed`. */
function label(pin: Pin): string {
  if ('url' in pin) return `${pin.ref} (${pin.commit.slice(0, SHORT)})`;
  if ('ref' in pin) return `${pin.ref} (${pin.commit})`;
  return 'version' in pin ? pin.version : `sha256 ${pin.sha256.slice(0, SHORT)}`;
}

/** What has changed, where the labels do not say it. */
function aside(before: Pin, after: Pin): string {
  if ('url' in before && 'url' in after)
    return before.url === after.url ? '' : `, now from ${after.url}`;
  return label(before) === label(after) ? ', with its tag or assets listed anew' : '';
}

/** A commit may be written longer or shorter. */
function isSameVersion(a: Pin, b: Pin): boolean {
  if (!('ref' in a && 'ref' in b)) return label(a) === label(b);
  return a.commit.startsWith(b.commit) || b.commit.startsWith(a.commit);
}

function assetsOf(pin: Pin): ReleasePin['assets'] {
  const release: Partial<ReleasePin> = 'ref' in pin ? {} : pin;
  return release.assets;
}

function isRehashed(before: Pin, after: Pin): boolean {
  if (!('sha256' in before && 'sha256' in after)) return false;
  const [was = {}, is = {}] = [before, after].map(assetsOf);
  if (Object.keys(was).length === 0 && Object.keys(is).length > 0) {
    // A pin of niwa 0.1 has one hash, for whichever kind of Mac wrote it.
    return [is['darwin-arm64'], is['darwin-x64']].every((asset) => asset?.sha256 !== before.sha256);
  }
  return (
    before.sha256 !== after.sha256 ||
    Object.entries(was).some(
      ([platform, { sha256 }]) => (is[platform]?.sha256 ?? sha256) !== sha256,
    )
  );
}

function compare(before?: Pin, after?: Pin): Pick<PinChange, 'rehashed' | 'summary'> {
  const rehashed = !!before && !!after && isSameVersion(before, after) && isRehashed(before, after);
  const labels = [...new Set([before, after].flatMap((pin) => (pin ? label(pin) : [])))];
  const remark = before && after ? aside(before, after) : '';
  return {
    rehashed,
    summary: labels.join(' → ') + (rehashed ? ', but with another hash' : remark),
  };
}

/** Each pin that differs, in the order of the file. The writer's version is not a pin. */
export function diffLockfiles(before: Lockfile, after: Lockfile): PinChange[] {
  return TABLES.flatMap((table) => {
    const [was, is] = [
      new Map<string, Pin>(Object.entries(before[table] ?? {})),
      new Map<string, Pin>(Object.entries(after[table] ?? {})),
    ];
    return sortedEntries<Pin>({ ...before[table], ...after[table] }).flatMap(
      ([name]): PinChange[] => {
        const [old, now] = [was.get(name), is.get(name)];
        if (isDeepStrictEqual(old, now)) return [];
        const change = (!old && 'added') || (!now && 'removed') || 'changed';
        return [{ table, name, change, before: old, after: now, ...compare(old, now) }];
      },
    );
  });
}
