import { ensureFolder, sha256 } from '@niwa/files';
import { formatIdentity, parseIdentity } from '@niwa/identity';
import { below, type FileWriter, type Machine, type ReadOptions } from '@niwa/model';
import { asEntryClaim, bearsSecret } from './spec.ts';
import { placeOf } from './survey.ts';

// Undo may put back a file that held a secret, and take away the acknowledgement that said so.
// An empty file, named after the target, goes on saying it until niwa writes something plain there.

const folderOf = ({ paths }: Machine): string => `${paths.state}/unsealed`;

/** niwa 0.2 named a mark after the key. */
const marksOf = (machine: Machine, key: string): string[] => [
  sha256(placeOf(machine, key)),
  sha256(key),
];

/** Working them out takes a look at every acknowledgement, so it is done once for each journal. */
const placesByJournal = new WeakMap<object, readonly string[]>();

/** Whether niwa wrote a secret at a target, by whatever path, or with `within`, anywhere below it. */
export function knownSecrets(
  machine: Machine,
  { acknowledged }: Pick<ReadOptions, 'acknowledged'>,
): (key: string, within: boolean) => boolean {
  const marks = new Set(machine.files.list(folderOf(machine)).map(({ name }) => name));
  const places =
    placesByJournal.get(acknowledged) ??
    [...acknowledged].flatMap(([identity, claim]) => {
      const { kind, key } = parseIdentity(identity);
      return kind === 'file' && bearsSecret(asEntryClaim(claim)) ? placeOf(machine, key) : [];
    });
  placesByJournal.set(acknowledged, places);

  return (key, within) => {
    const own = acknowledged.get(formatIdentity('file', key));
    if (bearsSecret(asEntryClaim(own))) return true;
    if (marks.size > 0 && marksOf(machine, key).some((mark) => marks.has(mark))) return true;
    if (places.length === 0 || (own && !within)) return false;
    const here = placeOf(machine, key);
    return places.some((place) => (within ? below(here, place) : place === here));
  };
}

export async function markSecret(machine: Machine, files: FileWriter, key: string): Promise<void> {
  const folders = ensureFolder(machine.files, files, folderOf(machine), 0o700);
  files.append(`${folderOf(machine)}/${marksOf(machine, key)[0]}`, '');
  await files.sync([...folders, folderOf(machine)]);
}

export function unmarkSecret(machine: Machine, files: FileWriter, key: string): void {
  for (const mark of marksOf(machine, key)) files.remove(`${folderOf(machine)}/${mark}`);
}
