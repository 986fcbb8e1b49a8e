import { createHash } from 'node:crypto';
import { bytesOf, replaceFile } from '@niwa/files';
import { type Archive, type Machine, NiwaError, parentOf, type Tools } from '@niwa/model';
import { differOnlyIn, entryOf, withEntryFrom } from './entries.ts';

/** One of mise's global config files, or its lock, as it was when this was made. */
export class MiseConfig {
  readonly name: string;
  readonly text: string;
  readonly #machine: Machine;
  /** mise writes through a link, so the way back does too. */
  readonly #path: string;
  readonly #stat: ReturnType<Machine['files']['stat']>;

  constructor(machine: Machine, file: string) {
    this.name = machine.abbreviate(file);
    this.#machine = machine;
    this.#path = machine.files.realPath(file);
    this.#stat = machine.files.stat(this.#path);
    this.text = this.#stat ? Buffer.from(machine.files.read(this.#path)).toString() : '';
  }

  /** Tells one entry from another without repeating it, as its options may hold a token. */
  fingerprint(tool: string): string | undefined {
    const entry = entryOf(this.text, tool).replace(/\s/g, '');
    return entry ? createHash('sha256').update(entry).digest('base64') : undefined;
  }

  /** Returns the digest, if there is a file. One that only its owner may read is sealed. */
  keep(identity: string, archive: Archive): string | null {
    if (!this.#stat) return null;
    return archive.keep(identity, this.text, { secret: (this.#stat.mode & 0o077) === 0 });
  }

  /** With no text, the file is removed. */
  async replace(identity: string, text: string | undefined, tools: Tools): Promise<void> {
    if (text === this.text) return;
    const { writer, archive } = tools;
    this.keep(identity, archive);
    await archive.flush();
    if (this.#machine.files.stat(this.#path)?.signature !== this.#stat?.signature) {
      throw new NiwaError('machine', {
        message: `${this.name} changed while niwa was at work, and was left as it is`,
        remedy: 'Run niwa again.',
      });
    }
    if (text !== undefined)
      return replaceFile(writer.files, this.#path, text, this.#stat?.mode ?? 0o600);
    writer.files.remove(this.#path);
    await writer.files.sync([parentOf(this.#path)]);
  }

  /** The text of a copy that `keep` made. Nothing, if there was no file. */
  async archivedText(
    identity: string,
    copy: string | null,
    { archive }: Tools,
  ): Promise<string | undefined> {
    if (copy === null) return undefined;
    return Buffer.from(bytesOf(this.#machine.files, await archive.open(identity, copy))).toString();
  }

  /** Gives a tool the entry that it has in an archived copy, and keeps whatever else has changed since. */
  async restore(identity: string, tool: string, copy: string | null, tools: Tools): Promise<void> {
    const earlier = await this.archivedText(identity, copy, tools);
    if (differOnlyIn(tool, this.text, earlier ?? '')) return this.replace(identity, earlier, tools);
    const text = withEntryFrom(this.text, earlier ?? '', tool);
    if (text !== undefined) return this.replace(identity, text, tools);
    throw new NiwaError('machine', {
      message: `${this.name} has no [tools] table in which niwa could put the entry back`,
      remedy: `Put it back by hand and undo again. \`niwa explain ${identity}\` lists the file's archived copies.`,
    });
  }
}
