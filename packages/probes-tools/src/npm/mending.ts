import type { Attempt, Machine, Tools } from '@niwa/model';
import type { Npm } from './client.ts';
import { clearRetired, type Package } from './folders.ts';
import type { Provenance } from './provenance.ts';

/** Makes a package whole at the version that it has. Its name is installed only if it stands for the same package. */
export async function mend(
  { machine, npm, provenance }: { machine: Machine; npm: Npm; provenance: Provenance },
  { key, found, unfinished }: { key: string; found: Package; unfinished?: boolean },
  tools: Tools,
): Promise<Attempt> {
  const root = await npm.knownRoot();
  if (!unfinished && !found.needsFiles) return npm.relink(key, tools);
  const name = `${key}@${found.version}`;
  if (!found.foreign) await npm.run(['cache', 'add'], [name], tools);
  if (!found.foreign && (await provenance.hasRegistryManifest(root, key))) {
    clearRetired(machine, root, key, tools);
    return npm.run(['install'], [name], tools);
  }
  if (!found.needsFiles) return npm.run(['rebuild'], [key], tools);
  const problem = {
    message: `${found.flaw}, and the registry could not be seen to have this very ${name}`,
    remedy: 'Check the network. If it came from a tarball or git, install it from there again.',
  };
  return { status: 'failed', problem, untouched: true };
}
