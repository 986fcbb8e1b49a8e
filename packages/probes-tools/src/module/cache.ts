import { ensureFolder, filesBelow, sha256 } from '@niwa/files';
import type { ModulePin } from '@niwa/lockfile';
import { type Machine, NiwaError, parentOf, type Writer } from '@niwa/model';
import { GitHub } from '../github/client.ts';
import { runGit } from '../programs/git.ts';
import { withScratch } from '../programs/scratch.ts';

export const urlOf = (machine: Machine, key: string): string =>
  `${new GitHub(machine).site}/${key.replace('github:', '')}.git`;

/** Where a pinned module's files are, if they have been fetched. */
export function cachedModule(
  { files, paths }: Machine,
  pin: ModulePin | undefined,
): string | undefined {
  return pin && files.follow(`${paths.modules}/${pin.sha256}`) && `${paths.modules}/${pin.sha256}`;
}

/** Checks a revision out, and keeps its files under their hash unless that is not the one expected. */
export function fetchModule(
  machine: Machine,
  writer: Writer,
  key: string,
  revision: string,
  expected?: string,
): Promise<Omit<ModulePin, 'ref'>> {
  const { files, paths } = machine;
  return withScratch(machine, writer, `${paths.modules}/.incoming`, async (folder) => {
    const [clone, kept] = [`${folder}/clone`, `${folder}/kept`];
    const git = (...args: string[]): Promise<string> =>
      runGit({ writer }, `fetch ${key} at ${revision}`, ['-c', 'core.autocrlf=false', ...args]);
    await git('clone', '--quiet', '--no-checkout', '--', urlOf(machine, key), clone);
    await git('-C', clone, 'checkout', '--quiet', revision, '--');
    const commit = (await git('-C', clone, 'rev-parse', '--short', 'HEAD')).trim();

    const names = filesBelow(files, clone).filter((name) => !name.split('/').includes('.git'));
    const digest = sha256(
      Buffer.concat(
        names.flatMap((name) => [
          Buffer.from(`${name}\0`),
          files.read(`${clone}/${name}`),
          Buffer.of(0),
        ]),
      ),
    );
    if (expected !== undefined && digest !== expected) {
      throw new NiwaError('machine', {
        message: `${key} at ${revision} has the wrong hash: it is ${digest}, and the lock says ${expected}`,
        remedy: `If you trust it, run \`niwa update ${key}\`.`,
      });
    }
    if (files.stat(`${paths.modules}/${digest}`)) return { commit, sha256: digest };

    writer.files.makeDirectory(kept, 0o755);
    for (const name of names) {
      ensureFolder(files, writer.files, parentOf(`${kept}/${name}`), 0o755);
      writer.files.rename(`${clone}/${name}`, `${kept}/${name}`);
    }
    await writer.files.sync(
      names.flatMap((name) => [`${kept}/${name}`, parentOf(`${kept}/${name}`)]),
    );
    writer.files.rename(kept, `${paths.modules}/${digest}`);
    return { commit, sha256: digest };
  });
}
