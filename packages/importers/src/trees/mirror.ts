import { posix } from 'node:path';
import { litterReason, usualFolderMode } from '@niwa/files';
import type { Dotfile } from '@niwa/kind/importing';
import { below, type Machine } from '@niwa/model';
import { attempt, leadsUp, typeAt } from '../reading.ts';
import { limiter } from './limiter.ts';
import { cloned, type Submodules } from './submodules.ts';
import { modeLike } from './tree.ts';

export interface Mirroring {
  /** Why a path from the top, such as `/a/b`, is passed over, if it is. */
  passes?(path: string): string | undefined;
  /** How a path is spelt at the target. */
  rename?(path: string): string;
}

/** For tools that link to their files: what would be seen through a link from `target` to `root`. */
export type Mirror = (root: string, target: string, how?: Mirroring) => Dotfile[];

export function mirrorIn(machine: Machine, repo: string, submodules: Submodules): Mirror {
  const { files } = machine;
  const count = limiter(repo);
  return (root, target, { passes, rename = (path: string) => path } = {}) => {
    const visit = (path: string, depth: number): Dotfile[] => {
      count(depth);
      const place = { from: root + path, target: target + rename(path) };
      const submodule = submodules.get(place.from);
      const reason = litterReason(posix.basename(path)) ?? passes?.(path);
      if (reason) return [{ ...place, type: 'needless', reason }];
      if (submodule) return [cloned(place, submodule)];
      const left = (why: string): Dotfile[] => [{ ...place, type: 'left', reason: why }];

      const link = files.stat(place.from)?.type === 'link' ? files.readLink(place.from) : '';
      if (link.startsWith('/')) return [{ ...place, type: 'link', to: link }];
      if (link && path && below(root, posix.resolve(place.from, '..', link)) !== undefined)
        return [{ ...place, type: 'link', to: rename(`/${link}`).slice(1) }];
      const stat = typeAt(machine, place.from) && files.follow(place.from);
      if (!stat) return left(link ? 'it is a link to nothing' : 'there is no such file');
      const isOutside = below(files.realPath(repo), files.realPath(place.from)) === undefined;
      if (link && (isOutside || leadsUp(machine, place.from)))
        return left('it is a link that leads out of the tree, or back up it');
      if (stat.type === 'file')
        return [{ ...place, type: 'file', mode: modeLike(stat.mode, (stat.mode & 0o100) > 0) }];
      if (stat.type !== 'directory') return left('it is neither a file nor a folder');

      const listed = attempt(() => files.list(place.from));
      if (listed.reason !== undefined) return left(listed.reason);
      const mode = modeLike(stat.mode, true) & usualFolderMode(machine, place.target);
      return [
        { ...place, type: 'directory', mode },
        ...listed.value.flatMap(({ name }) => visit(`${path}/${name}`, depth + 1)),
      ];
    };
    return visit('', 0);
  };
}
