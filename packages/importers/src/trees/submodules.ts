import { posix } from 'node:path';
import type { Dotfile, Placed } from '@niwa/kind/importing';
import { type Machine, parentOf } from '@niwa/model';
import { glance } from '../reading.ts';
import { GITLINK, type Tracked, trackedIn } from './git.ts';

export interface Submodule {
  readonly url: string;
  /** The commit that the repository has it at. */
  readonly ref?: string;
}

/** By their paths. */
export type Submodules = ReadonlyMap<string, Submodule>;

/** Those that a `.gitmodules` names, below `root`. With no commit to read, none has a `ref`. */
export function submodulesIn(text: string, root: string, tracked?: readonly Tracked[]): Submodules {
  return new Map(
    text.split(/^\s*\[submodule\b.*$/m).flatMap((section) => {
      const [path, url] = ['path', 'url'].map(
        (key) => new RegExp(`^\\s*${key}\\s*=\\s*"?(.*?)"?\\s*$`, 'm').exec(section)?.[1],
      );
      const ref = tracked?.find((each) => each.mode === GITLINK && each.path === path)?.object;
      const isStale = tracked !== undefined && ref === undefined;
      return path && url && !isStale ? [[posix.join(root, path), { url, ref }] as const] : [];
    }),
  );
}

/** Those of the checkout that a folder is in. */
export async function submodulesAround(machine: Machine, folder: string): Promise<Submodules> {
  const has = (name: string): boolean => machine.files.stat(`${folder}/${name}`) !== undefined;
  if (has('.gitmodules')) {
    const tracked = await trackedIn(machine, `${folder}/.git`);
    const text = glance(machine, `${folder}/.gitmodules`);
    return submodulesIn(text, folder, typeof tracked === 'string' ? undefined : tracked);
  }
  return has('.git') || folder === '/' ? new Map() : submodulesAround(machine, parentOf(folder));
}

export function cloned(place: Placed, { url, ref }: Submodule): Dotfile {
  return url.startsWith('.')
    ? {
        ...place,
        type: 'left',
        reason: "it is a submodule whose address depends on its repository's",
      }
    : { ...place, type: 'clone', url, ref };
}
