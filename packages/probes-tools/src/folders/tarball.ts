import type { Identity, Machine, Tools } from '@niwa/model';
import { mustRun } from '../programs/run.ts';
import { withScratch } from '../programs/scratch.ts';

/**
 * Archives a copy of `parent/name`, which a tool is about to delete, and returns the digest. The tar
 * is not compressed, so that the archive can see a secret in it.
 */
export function archiveAsTar(
  machine: Machine,
  identity: Identity,
  { parent, name }: { parent: string; name: string },
  { writer, archive }: Tools,
): Promise<string> {
  return withScratch(machine, writer, `${machine.paths.cache}/package`, async (folder) => {
    const copyOf = `${folder}/package.tar`;
    await mustRun(writer, `archive ${name}`, 'tar', '-cf', copyOf, '-C', parent, `./${name}`);
    const digest = archive.keep(identity, { copyOf });
    await archive.flush();
    return digest;
  });
}
