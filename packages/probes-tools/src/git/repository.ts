// What a clone's own files say of it, so that a plan need not start git.
import path from 'node:path';
import { FINDER_LITTER, readText } from '@niwa/files';
import { outputOf } from '@niwa/kind';
import { type Machine, NiwaError } from '@niwa/model';
import * as z from 'zod';
import { isVacant } from '../folders/place.ts';
import { gitQuery } from '../programs/git.ts';
import { readReceipt } from '../programs/receipts.ts';

const HEADING = /^\s*\[\s*([\w.-]+)(?:\s+"((?:[^"\\]|\\.)*)")?\s*\]/;
const SETTING = /^\s*([\w-]+)\s*=\s*((?:"(?:[^"\\]|\\.)*"|\\.|[^"\\#;])*)/;

const unquoted = (text: string): string => text.trimEnd().replace(/\\(.)|"/g, '$1');

/** Each `[section "name"]` of a file in git's syntax, with the first value of each of its keys. */
function sectionsOf(text: string, section: string): Map<string, Map<string, string>> {
  const sections = new Map<string, Map<string, string>>();
  let current: Map<string, string> | undefined;
  for (const line of text.split(/\r?\n/)) {
    const [heading = '', type, name = ''] = HEADING.exec(line) ?? [];
    if (type)
      current = type.toLowerCase() === section ? (sections.get(name) ?? new Map()) : undefined;
    if (type && current) sections.set(name, current);
    const [, key, value = ''] = SETTING.exec(line.slice(heading.length)) ?? [];
    if (key && !current?.has(key.toLowerCase())) current?.set(key.toLowerCase(), unquoted(value));
  }
  return sections;
}

export interface Remote {
  readonly name: string;
  readonly url: string;
}

const switching = z.object({
  from: z.string(),
  to: z.string(),
  /** The paths that the person had changed, of those that differ between the two commits. */
  spared: z.array(z.string()),
});

/** A `git switch` that niwa has started. */
export type Switching = z.infer<typeof switching>;

export class Repository {
  readonly folder: string;
  /** There while niwa is moving it, so that one whose submodules lag behind does not pass for done. */
  readonly unfinishedMark: string;
  /** Holds a `Switching` for as long as the work tree may have files of both its commits. */
  readonly switchRecord: string;
  /** A folder that niwa may fill for a moment. */
  readonly scratch: string;
  readonly #machine: Machine;
  readonly #own: string;
  /** What a linked work tree shares with the others. */
  readonly #common: string;

  /** The repository whose work tree is this very folder, if there is one. */
  static at(machine: Machine, folder: string): Repository | undefined {
    const { files, abbreviate } = machine;
    const type = files.follow(`${folder}/.git`)?.type;
    if (!type) return undefined;
    const pointer = type === 'file' ? readText(files, `${folder}/.git`) : undefined;
    const own = path.resolve(
      files.realPath(folder),
      pointer?.replace(/^gitdir:/, '').trim() ?? '.git',
    );
    if (files.stat(`${own}/HEAD`)) return new Repository(machine, folder, own);
    throw new NiwaError('machine', {
      message: `${abbreviate(folder)}/.git is damaged: it has no HEAD`,
      remedy: 'Repair it, or move the folder out of the way.',
    });
  }

  private constructor(machine: Machine, folder: string, own: string) {
    this.folder = folder;
    this.unfinishedMark = `${own}/niwa-unfinished`;
    this.switchRecord = `${own}/niwa-switching`;
    this.scratch = `${own}/niwa-scratch`;
    this.#machine = machine;
    this.#own = own;
    this.#common = path.resolve(own, this.#read(`${own}/commondir`) || '.');
  }

  /** `origin` first. */
  remotes(): Remote[] {
    return [...sectionsOf(this.#read(`${this.#common}/config`), 'remote')]
      .flatMap(([name, keys]) => {
        const url = keys.get('url');
        return url ? { name, url } : [];
      })
      .sort((a, b) => Number(b.name === 'origin') - Number(a.name === 'origin'));
  }

  /** The commit that is checked out. A repository with no commit has none. */
  async head(): Promise<string | undefined> {
    const head = this.#read(`${this.#own}/HEAD`);
    const [, ref] = /^ref: *(.+)/.exec(head) ?? [];
    // These refs are in a binary format.
    if (this.#machine.files.stat(`${this.#common}/reftable`)) {
      const args = ['--git-dir', this.#own, 'rev-parse', '--revs-only', 'HEAD'];
      return (await outputOf(this.#machine, gitQuery(args))).trim() || undefined;
    }
    if (!ref) return head;
    const packed = (): string | undefined =>
      this.#read(`${this.#common}/packed-refs`)
        .split('\n')
        .find((line) => line.endsWith(` ${ref}`))
        ?.split(' ')[0];
    return this.#read(`${this.#common}/${ref}`) || packed();
  }

  /** The switch that was cut short, unless HEAD has moved since. */
  async interruptedSwitch(): Promise<Switching | undefined> {
    const record = readReceipt(this.#machine, this.switchRecord, switching);
    return record && record.from === (await this.head()) ? record : undefined;
  }

  /** The locks that a killed switch has left. git fills a lock only in the instant before it renames it. */
  abandonedLocks(): string[] {
    return [`${this.#own}/index.lock`, `${this.#own}/HEAD.lock`].filter(
      (lock) => this.#machine.files.stat(lock)?.size === 0,
    );
  }

  /** Whether all of its files have been deleted, but for the hidden ones that `rm -r *` leaves. */
  async isEmptied(): Promise<boolean> {
    const { files } = this.#machine;
    const isVisible = (name: string): boolean => !name.startsWith('.');
    const present = files.list(this.folder).map(({ name }) => name);
    const isSparse = (): boolean => !!files.stat(`${this.#own}/info/sparse-checkout`);
    if (present.some(isVisible) || isSparse() || !(await this.head())) return false;
    const args = ['--git-dir', this.#own, 'ls-tree', '--full-tree', '--name-only', '-z', 'HEAD'];
    const tracked = (await outputOf(this.#machine, gitQuery(args)))
      .split('\0')
      .filter((name) => name !== '' && name !== FINDER_LITTER);
    const hasNone = tracked.length > 0 && !tracked.some((name) => present.includes(name));
    return tracked.some(isVisible) || hasNone;
  }

  /** The folders of those submodules that are wanted, and have not been cloned. */
  unclonedSubmodules(): string[] {
    const { files } = this.#machine;
    const own = sectionsOf(this.#read(`${this.#common}/config`), 'submodule');
    return [...sectionsOf(this.#read(`${this.folder}/.gitmodules`), 'submodule')].flatMap(
      ([name, keys]) => {
        const at = keys.get('path');
        const update = own.get(name)?.get('update') ?? keys.get('update');
        const folder = `${this.folder}/${at}`;
        const isUncloned =
          files.stat(folder)?.type === 'directory' && !files.stat(`${folder}/.git`);
        return at && update !== 'none' && isUncloned ? at : [];
      },
    );
  }

  /** `.gitmodules` may still name what has become a plain folder, and only git can tell those apart. */
  hasEmptySubmodule(): boolean {
    return this.unclonedSubmodules().some((at) => isVacant(this.#machine, `${this.folder}/${at}`));
  }

  #read(file: string): string {
    return readText(this.#machine.files, file)?.trim() ?? '';
  }
}
