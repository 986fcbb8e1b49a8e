import { replaceFile } from '@niwa/files';
import {
  type CredentialScan,
  type FileType,
  type FileWriter,
  isGuarded,
  type Machine,
} from '@niwa/model';
import * as z from 'zod';
import { resolvePath } from './entry.ts';
import { readStateRecord } from './state-record.ts';

/** The type of what was at a path, or `null` for nothing. */
const stored = z.enum(['file', 'directory', 'link', 'other']).nullable();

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

  #read(): Record<string, FileType | null> {
    return readStateRecord(this.#machine.files, this.#path, stored);
  }
}
