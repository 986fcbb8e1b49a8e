import { ensureFolder, sha256 } from '@niwa/files';
import { formatIdentity, parseIdentity } from '@niwa/identity';
import {
  below,
  type Claim,
  type FileWriter,
  field,
  type Identity,
  type Machine,
  type ReadOptions,
} from '@niwa/model';
import { type Address, addressOf, type Path } from '../shared/address.ts';
import { wholeOf } from '../shared/sharing.ts';
import { asEntryClaim, bearsSecret } from './spec.ts';
import { placeOf } from './survey.ts';

// Undo and `forget` may leave a secret in a file, and take away the acknowledgement that said so. An empty
// file, named after the target and any part, goes on saying it until niwa writes something plain there.

type Journal = Pick<ReadOptions, 'acknowledged'>;

const folderOf = ({ paths }: Machine): string => `${paths.state}/unsealed`;

const allMarks = (machine: Machine): string[] =>
  machine.files.list(folderOf(machine)).map(({ name }) => name);

/** niwa 0.2 named a mark after the key. */
const marksOf = (machine: Machine, key: string): string[] => [
  sha256(placeOf(machine, key)),
  sha256(key),
];

const partMark = (whole: string, path: Path): string =>
  `${sha256(whole)}.${sha256(JSON.stringify(path))}`;

const targetOf = (mark: string): string => mark.split('.')[0] ?? mark;

/** The part that a claim puts a secret in. Each kind of part says so with `secret` in its spec. */
export function secretPart(identity: Identity, { spec }: Claim): Address | undefined {
  if (field(spec, 'secret') !== true) return undefined;
  const address = addressOf(parseIdentity(identity).key);
  return /^~?\//.test(address.file) && address.path.length > 0 ? address : undefined;
}

/** Most files are plain copies, and need no closer look than this first one. */
function isSecret(claim: Claim | undefined): boolean {
  const mayBe = field(claim?.spec, 'secret') ?? field(claim?.spec, 'content');
  return mayBe !== undefined && bearsSecret(asEntryClaim(claim));
}

/** The places of the files that are acknowledged with a secret, as a whole and in a part. */
interface Places {
  readonly wholes: readonly string[];
  readonly parts: readonly string[];
}

/** Working them out takes a look at every acknowledgement, so it is done once for each journal. */
const placesByJournal = new WeakMap<object, Places>();

function placesIn(machine: Machine, { acknowledged }: Journal): Places {
  const known = placesByJournal.get(acknowledged);
  if (known) return known;
  const places = { wholes: [] as string[], parts: [] as string[] };
  for (const [identity, claim] of acknowledged) {
    if (identity.startsWith('file:') && isSecret(claim))
      places.wholes.push(placeOf(machine, parseIdentity(identity).key));
    const part = secretPart(identity, claim);
    if (part) places.parts.push(wholeOf(machine, part.file));
  }
  placesByJournal.set(acknowledged, places);
  return places;
}

/** Whether niwa wrote a secret at a target, by whatever path, or with `within`, anywhere below it. */
export function knownSecrets(
  machine: Machine,
  journal: Journal,
): (key: string, within: boolean) => boolean {
  const marks = new Set(allMarks(machine).map(targetOf));
  const { wholes, parts } = placesIn(machine, journal);
  const places = [...wholes, ...parts];

  return (key, within) => {
    const own = journal.acknowledged.get(formatIdentity('file', key));
    if (isSecret(own)) return true;
    if (marks.size > 0 && marksOf(machine, key).some((mark) => marks.has(mark))) return true;
    if (places.length === 0 || (own && !within)) return false;
    const here = placeOf(machine, key);
    return places.some((place) => (within ? below(here, place) : place === here));
  };
}

/** Whether niwa wrote a secret in a shared file, behind any link. */
export function holdsSecret(machine: Machine, file: string, journal: Journal): boolean {
  const whole = wholeOf(machine, file);
  return (
    allMarks(machine).map(targetOf).includes(sha256(whole)) ||
    placesIn(machine, journal).wholes.includes(whole) ||
    [...journal.acknowledged].some(([id, claim]) => secretPart(id, claim)?.file === file)
  );
}

/** Whether niwa wrote a shared file whole with a secret in it, which any of its parts may therefore have. */
export function wasRendered(machine: Machine, file: string, journal: Journal): boolean {
  const whole = wholeOf(machine, file);
  return (
    allMarks(machine).includes(sha256(whole)) || placesIn(machine, journal).wholes.includes(whole)
  );
}

/** Whether a part of this file held a secret when it was forgotten. */
export function markedParts(machine: Machine, file: string): (path: Path) => boolean {
  const marks = new Set(allMarks(machine));
  if (marks.size === 0) return () => false;
  const whole = wholeOf(machine, file);
  return (path) => marks.has(partMark(whole, path));
}

async function mark(machine: Machine, files: FileWriter, name: string): Promise<void> {
  const folders = ensureFolder(machine.files, files, folderOf(machine), 0o700);
  files.append(`${folderOf(machine)}/${name}`, '');
  await files.sync([...folders, folderOf(machine)]);
}

export function markSecret(machine: Machine, files: FileWriter, key: string): Promise<void> {
  return mark(machine, files, sha256(placeOf(machine, key)));
}

export function markPart(machine: Machine, files: FileWriter, part: Address): Promise<void> {
  return mark(machine, files, partMark(wholeOf(machine, part.file), part.path));
}

export function unmarkSecret(machine: Machine, files: FileWriter, key: string): void {
  const own = marksOf(machine, key);
  for (const each of allMarks(machine).filter((name) => own.includes(targetOf(name))))
    files.remove(`${folderOf(machine)}/${each}`);
}
