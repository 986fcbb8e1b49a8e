// A batch archives each file once. Its first step names that copy, and says when it may come back whole.
import { bytesOf, sha256 } from '@niwa/files';
import {
  type ApplyTools,
  type Archive,
  effectFields,
  effectName,
  type FileReader,
  type PreparedChange,
  type Reversal,
} from '@niwa/model';
import * as z from 'zod';

const snapshot = z.object({
  /** The digests of the file before the batch, if there was one, and after it. */
  previous: z.string().nullable(),
  written: z.string(),
  keys: z.array(z.string()),
});

const bytesIn = (text: string): Buffer => Buffer.from(text, 'latin1');

/** The copy is durable when this returns. `changes` are all that a batch makes to one file. */
export async function keepSnapshot(
  changes: readonly PreparedChange[],
  before: string | undefined,
  after: string,
  { archive, amend }: ApplyTools,
): Promise<void> {
  const [first] = changes;
  if (!first) return;
  const fields = {
    ...effectFields(first.effect),
    previous: before === undefined ? null : archive.keep(first.identity, bytesIn(before)),
    written: sha256(bytesIn(after)),
    keys: changes.map(({ key }) => key),
  };
  await amend(first, { [effectName(first.effect)]: fields });
}

/**
 * A file's text without these steps, which come newest first. A batch that is taken back whole, in
 * a file that is as it left it, gives the archived bytes. Any other step goes to `takeBack`.
 */
export async function rewind<R extends Reversal>(
  current: string | undefined,
  reversals: readonly R[],
  takeBack: (text: string, reversal: R) => string,
  { files, archive }: { readonly files: FileReader; readonly archive: Archive },
): Promise<string | undefined> {
  const pending = new Set(reversals.map(({ key }) => key));
  const batches = reversals.flatMap(({ step }) => {
    const { data } = snapshot.safeParse(effectFields(step.effect));
    return data ? { ...data, identity: step.identity } : [];
  });

  let text = current;
  for (const reversal of reversals) {
    if (!pending.has(reversal.key)) continue;
    const batch = batches.find(
      ({ keys, written }) =>
        keys.includes(reversal.key) &&
        keys.every((key) => pending.has(key)) &&
        written === sha256(bytesIn(text ?? '')),
    );
    // A copy that is lost costs only the layout: each step has the value that it found.
    const copy =
      batch?.previous &&
      (await archive.open(batch.identity, batch.previous).catch(() => undefined));
    if (batch && copy !== undefined) {
      text = copy === null ? undefined : Buffer.from(bytesOf(files, copy)).toString('latin1');
      for (const key of batch.keys) pending.delete(key);
    } else {
      text = takeBack(text ?? '', reversal);
      pending.delete(reversal.key);
    }
  }
  return text;
}
