// Under `core.ignorecase`, as on a Mac's disk, git does not notice a file that is renamed only in case.
import path from 'node:path';
import { foldName, groupBy } from '@niwa/model';
import { type Git, nulSplit } from './git-runner.ts';

/** For each such tracked file, its name in the index and its name on the disk. */
export async function caseRenames(git: Git): Promise<[old: string, next: string][]> {
  if ((await git.find('config', '--type=bool', 'core.ignorecase')) !== 'true') return [];
  const { files, paths } = git.machine;
  const tracked = nulSplit(await git.read(['ls-files', '-z']));
  return [...groupBy(tracked, (file) => path.dirname(file))].flatMap(([folder, inside]) => {
    const at = `${paths.config}/${folder}`;
    const entries = files.stat(at)?.type === 'directory' ? files.list(at) : [];
    const names = entries.flatMap(({ name, type }) => (type === 'directory' ? [] : name));
    const onDisk = groupBy(names, foldName);
    const byName = groupBy(inside, (file) => foldName(path.basename(file)));
    return [...byName].flatMap(([folded, [old, twin]]): [string, string][] => {
      const [name, other] = onDisk.get(folded) ?? [];
      if (!old || !name || twin || other) return [];
      const isRenamed = name.normalize() !== path.basename(old).normalize();
      return isRenamed ? [[old, path.join(folder, name)]] : [];
    });
  });
}
