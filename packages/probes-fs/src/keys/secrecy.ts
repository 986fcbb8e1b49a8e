// Which of a file's values give a secret away, though no line says so of them.
import type { Surroundings } from '@niwa/kind';
import { type Claim, field, type Identity, isList, SHORTEST_TRACED, type Value } from '@niwa/model';
import { markedParts, secretPart } from '../entries/secret-marks.ts';
import type { Address, Path } from '../shared/address.ts';
import { isSecret } from './spec.ts';
import { type Collection, entryOf, isTable, leavesOf, valueAt } from './values.ts';

/** A key that is declared or acknowledged with a secret. */
export interface SecretKey extends Address {
  readonly claim: Claim;
}

export interface Secrecy {
  /** Whether a value, or a name inside it, has a copy of a secret. */
  isCopy(value: Value): boolean;
  /** Whether this key, or one above or below it, held a secret when its line went. */
  wasSecret(path: Path): boolean;
}

const isCollection = (value: Value): value is Collection => isList(value) || isTable(value);

/** What a file has in each place where a line names a secret: an app may have put a newer one there. */
function standIns(said: Value | undefined, held: Value | undefined): Value[] {
  if (said === undefined || held === undefined) return [];
  if (isSecret(said)) return leavesOf(held);
  if (!isCollection(said) || !isCollection(held)) return [];
  return Object.entries(said).flatMap(([name, item]) => standIns(item, entryOf(held, name)));
}

function textsIn(value: Value): string[] {
  if (isList(value)) return value.flatMap(textsIn);
  return isTable(value) ? Object.entries(value).flatMap(textsIn) : [String(value)];
}

function pathsBelow(path: Path, value: Value | undefined): Path[] {
  if (!isTable(value)) return [];
  return Object.entries(value).flatMap(([name, item]) => [
    [...path, name],
    ...pathsBelow([...path, name], item),
  ]);
}

/** `root` is all that the file holds, and `keys` are those of any file. */
export function secrecyOf(
  { machine, scan }: Pick<Surroundings, 'machine' | 'scan'>,
  file: string,
  root: Value,
  keys: readonly SecretKey[],
): Secrecy {
  const isMarked = markedParts(machine, file);
  const telltales = keys
    .filter((key) => key.file === file)
    .flatMap(({ path, claim }) => standIns(field(claim.spec, 'value'), valueAt(root, path)))
    .filter((leaf): leaf is string => typeof leaf === 'string' && leaf.length >= SHORTEST_TRACED);
  return {
    isCopy: (value) =>
      textsIn(value).some(
        (text) => scan.knows(text) || telltales.some((telltale) => text.includes(telltale)),
      ),
    wasSecret: (path) =>
      path.some((_, depth) => isMarked(path.slice(0, depth + 1))) ||
      pathsBelow(path, valueAt(root, path)).some(isMarked),
  };
}

export function secretKeysIn(claims: Iterable<readonly [Identity, Claim]>): SecretKey[] {
  return [...claims].flatMap(([identity, claim]) => {
    const address = secretPart(identity, claim);
    return address ? { ...address, claim } : [];
  });
}
