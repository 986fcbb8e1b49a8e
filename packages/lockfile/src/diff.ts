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

function hashesOf(pin: Pin): Record<string, string | undefined> {
  const assets = 'assets' in pin ? Object.entries(pin.assets ?? {}) : [];
  const own = 'sha256' in pin ? pin.sha256 : undefined;
  return { own, ...Object.fromEntries(assets.map(([platform, { sha256 }]) => [platform, sha256])) };
}

function compare(before?: Pin, after?: Pin): Pick<PinChange, 'rehashed' | 'summary'> {
  const labels = [...new Set([before, after].flatMap((pin) => (pin ? label(pin) : [])))];
  if (!before || !after || labels.length > 1)
    return { rehashed: false, summary: labels.join(' → ') };
  const now = hashesOf(after);
  const rehashed = Object.entries(hashesOf(before)).some(
    ([name, hash]) => (now[name] ?? hash) !== hash,
  );
  const how = rehashed ? 'but with another hash' : 'with its assets listed anew';
  return { rehashed, summary: `${labels[0]}, ${how}` };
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
