import { readText, replaceFile } from '@niwa/files';
import {
  type CredentialScan,
  type FileType,
  type FileWriter,
  isGuarded,
  type Machine,
} from '@niwa/model';
import * as z from 'zod';
import { resolvePath } from './entry.ts';

/** Each path, with the type of what was there, or `null` for nothing. */
const stored = z.record(z.string(), z.enum(['file', 'directory', 'link', 'other']).nullable());

/**
 * Answers `niwa.exists`. The watcher may not look inside a folder that macOS guards, and could not run the
 * config without an answer, so there it goes by what the last run that wrote saw.
 */
export class ExistsAnswers {
  readonly #machine: Machine;
  readonly #path: string;
  readonly #seen = new Map<string, FileType | null>();

  constructor(machine: Machine) {
    this.#machine = machine;
    this.#path = `${machine.paths.state}/exists.json`;
  }

  typeAt(path: string): FileType | null {
    try {
      const type = this.#machine.files.follow(resolvePath(this.#machine, path))?.type ?? null;
      this.#seen.set(path, type);
      return type;
    } catch (error) {
      const earlier = isGuarded(error) ? this.#read()[path] : undefined;
      if (earlier === undefined) throw error;
      return earlier;
    }
  }

  async save(files: FileWriter, scan: CredentialScan | undefined): Promise<void> {
    const earlier = this.#read();
    const answers = [...Object.entries(earlier), ...this.#seen].filter(
      ([path]) => !scan?.words(path),
    );
    const text = JSON.stringify(Object.fromEntries(answers));
    if (text !== JSON.stringify(earlier)) await replaceFile(files, this.#path, text, 0o600);
  }

  /** One that is damaged counts as empty, and the next apply makes it again. */
  #read(): z.infer<typeof stored> {
    try {
      return stored.parse(JSON.parse(readText(this.#machine.files, this.#path) ?? '{}'));
    } catch {
      return {};
    }
  }
}
