// Lines that a block brings can change what the rest of its file means, as a heading does.
import { parseIdentity } from '@niwa/identity';
import { type Identity, type Machine, NiwaError, type Value } from '@niwa/model';
import { gitFormat, NESTED_FORMATS } from '../keys/formats.ts';
import { type Keys, keysIfReadable } from '../keys/text.ts';
import { sameMeaning, valueAt } from '../keys/values.ts';
import { addressOf, fileOf } from '../shared/address.ts';

/** Throws if an edit of a file's blocks changes one of these resources that is a key of that file. */
export async function refuseChangingKeys(
  machine: Machine,
  identities: Iterable<Identity>,
  file: string,
  texts: readonly [before: string, after: string],
): Promise<void> {
  const parts = Array.from(identities, parseIdentity).filter(({ key }) => fileOf(key) === file);
  for (const format of [...NESTED_FORMATS, gitFormat(machine)]) {
    const own = parts.filter(({ kind }) => kind === format.kind);
    if (own.length === 0) continue;
    const [before, after] = await Promise.all(
      texts.map((text) => keysIfReadable(format, text, file)),
    );
    const valueIn = (keys: Keys, key: string): Value | undefined =>
      valueAt(keys.value, addressOf(key).path);
    const changed =
      before &&
      own.find(({ key }) => !after || !sameMeaning(valueIn(before, key), valueIn(after, key)));
    if (!changed) continue;
    const harm = after ? 'change' : `not parse as ${format.syntax.title}, and so hide`;
    throw new NiwaError('machine', {
      message: `the block would ${harm} ${changed.kind}:${changed.key}, so the file was left as it is`,
      remedy: 'Change the block, or let go of that key with `niwa remove` or `niwa forget`.',
    });
  }
}
