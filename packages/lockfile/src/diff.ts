import { isDeepStrictEqual } from 'node:util';
import {
  type Lockfile,
  type ModulePin,
  type ReleasePin,
  sortedEntries,
  TABLES,
  type Table,
  type ToolPin,
} from './lockfile.ts';

type Pin = ReleasePin | ToolPin | ModulePin;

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

const label = (pin: Pin): string => ('ref' in pin ? `${pin.ref} (${pin.commit})` : pin.version);

/** A commit may be written longer or shorter. */
function isSameVersion(a: Pin, b: Pin): boolean {
  if (!('ref' in a && 'ref' in b)) return label(a) === label(b);
  return a.commit.startsWith(b.commit) || b.commit.startsWith(a.commit);
}

function isRehashed(before: Pin, after: Pin): boolean {
  if (!('sha256' in before && 'sha256' in after)) return false;
  const [was = {}, is = {}] = [before, after].map((pin) => ('assets' in pin ? pin.assets : {}));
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
  const relisted =
    before && after && labels.length === 1 ? ', with its tag or assets listed anew' : '';
  return {
    rehashed,
    summary: labels.join(' → ') + (rehashed ? ', but with another hash' : relisted),
  };
}

/** Each pin that differs, in the order of the file. The writer's version is not a pin. */
export function diffLockfiles(before: Lockfile, after: Lockfile): PinChange[] {
  return TABLES.flatMap((table) => {
    const [was, is] = [
      new Map<string, Pin>(Object.entries(before[table])),
      new Map<string, Pin>(Object.entries(after[table])),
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
