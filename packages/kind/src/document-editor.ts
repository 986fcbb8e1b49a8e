// Each file of a batch is read once, archived once and renamed once.
import {
  bytesOf,
  changedMeanwhile,
  missingFolders,
  type Replacement,
  readSystemFile,
  replaceSystemFile,
  tidySystemFile,
  usualFolderMode,
} from '@niwa/files';
import {
  type Actual,
  type ApplyTools,
  type Attempt,
  type Change,
  type Claim,
  groupBy,
  identicalClaims,
  type Machine,
  type PreparedChange,
  parentOf,
  type Reversal,
  type Step,
  type Tools,
  type Value,
  type Writer,
} from '@niwa/model';
import { inTurn, runAll } from './attempts.ts';
import type { Document, Edit, Known } from './document.ts';
import {
  declaredModes,
  exposedMode,
  markAsMade,
  PRIVATE_MODE,
  setFileMode,
  unmarkAsMade,
} from './document-modes.ts';
import {
  bytesIn,
  foldersMadeBy,
  keepSnapshot,
  type Rewritten,
  rewind,
} from './document-snapshot.ts';

/** Replaces a file as the user, or failing that through sudo. */
export function replacePrivileged(
  machine: Machine,
  writer: Writer,
  replacement: Replacement,
): Promise<Attempt> {
  const elevated: Replacement['elevated'] = (command) => runAll(writer, [command]);
  return replaceSystemFile(machine, writer, { ...replacement, elevated });
}

function untouchedIfBlocked(attempt: Attempt): Attempt {
  return attempt.status === 'blocked' ? { ...attempt, untouched: true } : attempt;
}

/** A part to be changed, as the engine looked it up and as it saw it. */
interface Seen<Spec extends Value> extends Known<Spec> {
  readonly actual?: Actual<Spec>;
}

export class DocumentEditor<Spec extends Value> {
  readonly #machine: Machine;
  readonly #document: Document<Spec>;
  readonly #secretFiles: ReadonlySet<string>;

  constructor(machine: Machine, document: Document<Spec>, secretFiles: ReadonlySet<string>) {
    this.#machine = machine;
    this.#document = document;
    this.#secretFiles = secretFiles;
  }

  change(
    changes: readonly PreparedChange<Actual<Spec>>[],
    tools: ApplyTools,
  ): Promise<Map<Change<Actual<Spec>>, Attempt>> {
    const { files, locate, abbreviate } = this.#machine;
    return this.#byFile(changes, async (file, part) => {
      const seen = part.map((each) => (each.removal ? { ...each, declared: undefined } : each));
      return this.#replace(file, seen, tools.writer, async (before) => {
        const edits = seen.map(({ key, declared, acknowledged }) => {
          const content =
            declared?.content === undefined ? undefined : bytesOf(files, declared.content);
          return { key, acknowledged, wanted: declared, content };
        });
        const after = await this.#document.set(before ?? '', edits, file);
        const folders = missingFolders(files, parentOf(locate(file)));
        const secret = this.#secretFiles.has(file);
        const bringsSecret = edits.some(
          ({ wanted }) => wanted && this.#document.bearsSecret?.(wanted),
        );
        const mode = bringsSecret ? exposedMode(this.#machine, file) : undefined;
        await keepSnapshot(
          part,
          {
            before,
            modified: files.follow(locate(file))?.modified,
            mode,
            after,
            secret,
            folders: folders.map(abbreviate),
          },
          tools,
        );
        for (const folder of folders)
          tools.writer.files.makeDirectory(folder, usualFolderMode(this.#machine, folder));
        if (mode !== undefined) setFileMode(this.#machine, tools.writer.files, file, PRIVATE_MODE);
        await tools.writer.files.sync(folders.map(parentOf));
        return { after };
      });
    });
  }

  reverse(
    reversals: readonly Reversal<Actual<Spec>>[],
    { writer, archive }: Tools,
  ): Promise<Map<Reversal<Actual<Spec>>, Attempt>> {
    const { files } = this.#machine;
    const editOf = async ({ key, step }: Reversal<Actual<Spec>>): Promise<Edit<Spec>> => {
      const [wanted, acknowledged] = [step.found ?? undefined, step.made ?? undefined];
      const copy = wanted?.bytes ? await archive.open(step.identity, wanted.bytes) : undefined;
      return {
        key,
        wanted,
        acknowledged,
        undoing: step,
        content: copy === undefined ? copy : bytesOf(files, copy),
      };
    };

    return this.#byFile(reversals, async (file, part) => {
      const takeBack = async (
        text: string,
        loose: typeof part,
        original?: string,
      ): Promise<string> => {
        // What is written in and around a part, such as a comment, is in no claim.
        const secret = this.#secretFiles.has(file);
        archive.keep(loose[0]?.step.identity ?? '', bytesIn(text), { secret });
        await archive.flush();
        const edits = await Promise.all(loose.map(editOf));
        return this.#document.set(
          text,
          edits.map((edit) => ({ ...edit, original })),
          file,
        );
      };
      const seen = part.map(({ key, actual, step }) => ({
        key,
        actual,
        declared: step.made ?? undefined,
        acknowledged: step.before ?? undefined,
      }));
      const attempt = await this.#replace(file, seen, writer, (text) =>
        rewind(text, part, takeBack, { files, archive }),
      );
      await writer.files.sync(part.flatMap(({ step }) => this.#removeFolders(step, writer)));
      return attempt;
    });
  }

  tidy(key: string, step: Step, writer: Writer): void {
    tidySystemFile(this.#machine, writer, this.#document.fileOf(key));
    this.#removeFolders(step, writer);
  }

  /** Those that a step made, while they are empty. Returns the folder to sync, if any went. */
  #removeFolders(step: Step, { files }: Writer): string[] {
    const folders = foldersMadeBy(step).map(this.#machine.locate).reverse();
    const kept = folders.findIndex((folder) => !files.removeDirectory(folder));
    return (kept < 0 ? folders : folders.slice(0, kept)).slice(-1).map(parentOf);
  }

  async #byFile<W extends { readonly key: string }>(
    work: readonly W[],
    attempt: (file: string, part: readonly W[]) => Promise<Attempt>,
  ): Promise<Map<W, Attempt>> {
    const parts = groupBy(work, ({ key }) => this.#document.fileOf(key));
    const attempts = await inTurn([...parts], ([file, part]) => attempt(file, part));
    return new Map(
      [...attempts].flatMap(([[, part], outcome]) => part.map((each) => [each, outcome] as const)),
    );
  }

  /** A part that has changed since the engine looked stops its file. */
  async #replace(
    file: string,
    parts: readonly Seen<Spec>[],
    writer: Writer,
    edit: (before: string | undefined) => Promise<Rewritten>,
  ): Promise<Attempt> {
    const before = readSystemFile(this.#machine, file);
    const get = await this.#document.parse(before ?? '', file);
    const isAsSeen = (part: Seen<Spec>): boolean => {
      const now = get(part);
      return now && part.actual ? identicalClaims(now, part.actual) : now === part.actual;
    };
    const isPrivileged = (claim: Claim<Spec> | undefined): boolean =>
      !!claim && !!this.#document.privileged?.(claim.spec);
    const replace = parts.some((part) => isPrivileged(part.declared ?? part.acknowledged))
      ? replacePrivileged
      : replaceSystemFile;
    if (!parts.every(isAsSeen)) return untouchedIfBlocked(changedMeanwhile(file));

    const { mode, ...rewritten } = await edit(before);
    const { after } = rewritten;
    const newMode =
      declaredModes(this.#machine).get(file) ??
      (this.#secretFiles.has(file) ? PRIVATE_MODE : undefined);
    if (before === undefined && after !== undefined)
      await writer.files.sync(markAsMade(this.#machine, writer.files, file));
    const attempt = await replace(this.#machine, writer, { file, before, ...rewritten, newMode });
    if (attempt.status === 'tried') this.#settleMode(file, { after, mode }, writer);
    return untouchedIfBlocked(attempt);
  }

  /** A mode goes back only once the secret has gone, and only if nobody has set another since. */
  #settleMode(file: string, { after, mode }: Rewritten, { files }: Writer): void {
    const now = this.#machine.files.follow(this.#machine.locate(file))?.mode;
    if (after === undefined) unmarkAsMade(this.#machine, files, file);
    else if (mode !== undefined && now === PRIVATE_MODE)
      setFileMode(this.#machine, files, file, mode);
  }
}
