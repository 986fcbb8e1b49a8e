// A batch archives each file once. Its first step names that copy, and says when it may come back whole.
import { bytesOf, type Replacement, sha256 } from '@niwa/files';
import {
  type ApplyTools,
  type Archive,
  effectFields,
  effectName,
  type FileReader,
  type PreparedChange,
  type Reversal,
  type Step,
} from '@niwa/model';
import * as z from 'zod';

const snapshot = z.object({
  /** The digests of the file before the batch, if there was one, and after it. */
  previous: z.string().nullable(),
  written: z.string(),
  keys: z.array(z.string()),
  /** The file's modification time before the batch, in milliseconds. */
  modified: z.int().optional(),
  /** The file's mode before the batch, if the batch made it private for a secret. */
  mode: z.int().optional(),
  /** The folders that were made for it, outermost first. */
  created: z.array(z.string()).optional(),
});

export const bytesIn = (text: string): Buffer => Buffer.from(text, 'latin1');

export function foldersMadeBy({ effect }: Step): string[] {
  return snapshot.safeParse(effectFields(effect)).data?.created ?? [];
}

interface Rewriting {
  readonly before: string | undefined;
  readonly modified: number | undefined;
  readonly mode: number | undefined;
  readonly after: string;
  readonly secret: boolean;
  readonly folders: readonly string[];
}

/** The copy is durable when this returns. `changes` are all that a batch makes to one file. */
export async function keepSnapshot(
  changes: readonly PreparedChange[],
  { before, modified, mode, after, secret, folders }: Rewriting,
  { archive, amend }: ApplyTools,
): Promise<void> {
  const [first] = changes;
  if (!first) return;
  const fields = {
    ...effectFields(first.effect),
    previous:
      before === undefined ? null : archive.keep(first.identity, bytesIn(before), { secret }),
    written: sha256(bytesIn(after)),
    modified: modified && Math.round(modified),
    mode,
    keys: changes.map(({ key }) => key),
    created: folders.length > 0 ? folders : undefined,
  };
  await amend(first, { [effectName(first.effect)]: fields });
}

/** A file's new text, if it is to have any. It has a modification time if it is an archived copy. */
export interface Rewritten extends Pick<Replacement, 'after' | 'modified'> {
  /** The mode that it had before a secret. Only the archived copy is known to be without that secret. */
  readonly mode?: number;
}

/**
 * A file's text without these steps, which come newest first. A batch that is taken back whole, in
 * a file that is as it left it, gives the archived bytes. Any other steps go to `takeBack`.
 */
export async function rewind<R extends Reversal>(
  current: string | undefined,
  reversals: readonly R[],
  takeBack: (text: string, reversals: readonly R[], original?: string) => Promise<string>,
  { files, archive }: { readonly files: FileReader; readonly archive: Archive },
): Promise<Rewritten> {
  let text = current;
  let modified: number | undefined;
  let mode: number | undefined;
  let start = 0;
  for (const [index, { step }] of reversals.entries()) {
    const { data: batch } = snapshot.safeParse(effectFields(step.effect));
    if (!batch && index < reversals.length - 1) continue;
    const steps = reversals.slice(start, index + 1);
    start = index + 1;

    const keys = new Set(steps.map(({ key }) => key));
    const isWhole =
      batch?.keys.length === keys.size &&
      batch.keys.every((key) => keys.has(key)) &&
      batch.written === sha256(bytesIn(text ?? ''));
    // A copy that is lost costs only the layout: each step has the value that it found.
    const copy = batch?.previous
      ? await archive.open(step.identity, batch.previous).catch(() => undefined)
      : undefined;
    const original =
      copy === undefined ? copy : Buffer.from(bytesOf(files, copy)).toString('latin1');
    const isRestorable = isWhole && (original !== undefined || batch.previous === null);
    text = isRestorable ? original : await takeBack(text ?? '', steps, original);
    modified = isRestorable ? batch.modified : undefined;
    if (isRestorable) mode = batch.mode ?? mode;
    if (batch?.previous === null && text?.trim() === '') text = undefined;
  }
  return { after: text, modified, mode };
}
