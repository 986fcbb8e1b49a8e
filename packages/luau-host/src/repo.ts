import path from 'node:path';
import { refuse } from '@niwa/kind';
import {
  below,
  type Dict,
  foldName,
  isDict,
  LIMITS,
  type Location,
  type Machine,
  megabytes,
  NiwaError,
  type Unit,
} from '@niwa/model';
import JSON5 from 'json5';
import { suggest } from './nearest.ts';

export const ENTRY = 'init.luau';
const UTF8_BOM = Buffer.from('\uFEFF');

export function unitOf(file: string): Unit {
  const host = file.startsWith('hosts/');
  const named = host || file.startsWith('modules/');
  return { name: named ? path.basename(file, '.luau') : 'init', host };
}

/**
 * The config repo, as far as Luau may see it. Every path here is relative to it, or starts with a
 * shared module's name. */
export class Repo {
  readonly #machine: Machine;
  readonly #mounts = new Map<string, string>();
  #aliases?: Map<string, string>;

  constructor(machine: Machine) {
    this.#machine = machine;
  }

  /** Makes a shared module's files reachable under its name, and returns the first to run. */
  mount(name: string, folder: string): string {
    this.#mounts.set(name, folder);
    if (!this.has(`${name}/${ENTRY}`)) refuse({ message: `${name} has no ${ENTRY}` });
    return `${name}/${ENTRY}`;
  }

  has(file: string): boolean {
    return this.#machine.files.follow(this.#absolute(file))?.type === 'file';
  }

  /** Every Luau file below a folder. */
  scripts(folder: string): string[] {
    return this.#machine.files.list(this.#absolute(folder)).flatMap(({ name, type }) => {
      if (name.startsWith('.')) return [];
      if (type === 'directory') return this.scripts(`${folder}/${name}`);
      return name.endsWith('.luau') ? [`${folder}/${name}`] : [];
    });
  }

  source(file: string): Uint8Array {
    const { files } = this.#machine;
    const absolute = this.#absolute(file);
    const fault = (message: string, remedy: string): never =>
      refuse({ message: `${file} ${message}`, remedy, location: { file, line: 1 } });

    if (below(files.realPath(this.#rootOf(file).folder), files.realPath(absolute)) === undefined) {
      refuse({
        message: `${file} is a link that leads out of the config repo`,
        remedy: 'Move the file into the repo, or give --config the folder that really holds it.',
      });
    }
    if ((files.follow(absolute)?.size ?? 0) > LIMITS.scriptFileBytes) {
      const limit = megabytes(LIMITS.scriptFileBytes);
      refuse({
        message: `${file} is larger than ${limit}, which is the limit for a Luau file`,
        remedy: 'Split it into modules, and keep large content in files of its own.',
      });
    }
    const bytes = Buffer.from(files.read(absolute));
    // The compiler would take a NUL for the end of the file, and drop the rest without a word.
    if (bytes.includes(0)) {
      fault('holds NUL bytes, so it was probably saved as UTF-16', 'Save it as UTF-8.');
    }
    return bytes.subarray(UTF8_BOM.equals(bytes.subarray(0, 3)) ? 3 : 0);
  }

  /** The file that a `require` means, or nothing for the built-in API. */
  resolve(name: string, from: Location | undefined): string | undefined {
    if (name.toLowerCase() === '@niwa') return undefined;
    const root = this.#rootOf(name.startsWith('.') ? (from?.file ?? ENTRY) : ENTRY);
    const inside = path.relative(root.folder, this.#expand(name, from));
    if (inside === '..' || inside.startsWith('../') || name.includes('\0')) {
      refuse({ message: `"${name}" is outside ${root.name || 'the config repo'}`, mark: name });
    }
    const stem = path.join(root.name, inside);
    const found = this.#moduleAt(stem);
    if (found) return found;

    const siblings = this.#machine.files
      .list(this.#absolute(path.dirname(stem)))
      .filter((entry) => entry.name.endsWith('.luau'))
      .map((entry) => path.join(path.dirname(name), path.basename(entry.name, '.luau')));
    return refuse({
      message: `there is no module "${name}": neither ${stem}.luau nor ${stem}/init.luau exists`,
      remedy: siblings.length > 0 ? suggest(name, siblings) : undefined,
      mark: name,
    });
  }

  /** A Mac's disk ignores case, so the same repo must find its host file on any other too. */
  hostFile(machineName: string): string | undefined {
    if (machineName === '' || machineName.includes('/')) return undefined;
    const stems = this.#machine.files
      .list(this.#absolute('hosts'))
      .map(({ name }) => name.replace(/\.luau$/, ''));
    const stem = stems.includes(machineName)
      ? machineName
      : stems.find((name) => foldName(name) === foldName(machineName));
    return stem && this.#moduleAt(`hosts/${stem}`);
  }

  #moduleAt(stem: string): string | undefined {
    return [`${stem}.luau`, path.join(stem, ENTRY)].find((file) => this.has(file));
  }

  #expand(name: string, from: Location | undefined): string {
    if (/^\.\.?\//.test(name))
      return path.join(this.#absolute(path.dirname(from?.file ?? ENTRY)), name);
    const [, alias, rest = ''] = /^@([^/]+)\/?(.*)$/s.exec(name) ?? [];
    if (alias === undefined) {
      refuse({
        message: `a module's name starts with "@" or "./", and "${name}" does not`,
        remedy: `Did you mean "${name === 'niwa' ? '@niwa' : `@self/${name}`}"?`,
        mark: name,
      });
    }
    this.#aliases ??= this.#readAliases();
    const folder = this.#aliases.get(alias.toLowerCase());
    if (folder === undefined) {
      const remedy = suggest(alias, ['niwa', ...this.#aliases.keys()]);
      refuse({ message: `.luaurc has no alias "${alias}"`, remedy, mark: name });
    }
    const base = folder.startsWith('~') ? this.#machine.locate(folder) : folder;
    return path.join(path.resolve(this.#machine.paths.config, base), rest);
  }

  #readAliases(): Map<string, string> {
    const aliases = new Map([['self', '.']]);
    const declared = this.settings().aliases;
    for (const [alias, folder] of Object.entries(isDict(declared) ? declared : {})) {
      if (typeof folder === 'string') aliases.set(alias.toLowerCase(), folder);
    }
    aliases.delete('niwa');
    return aliases;
  }

  /** What `.luaurc` says. */
  settings(): Dict {
    if (!this.has('.luaurc')) return {};
    const text = new TextDecoder().decode(this.source('.luaurc'));
    try {
      const settings: unknown = text.trim() === '' ? {} : JSON5.parse(text);
      return isDict(settings) ? settings : {};
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      throw new NiwaError('config', {
        message: `.luaurc cannot be read: ${error.message.replace(/^JSON5: | at \d+:\d+$/g, '')}`,
        remedy: 'It is JSON, with comments and trailing commas allowed.',
        location: { file: '.luaurc', line: 'lineNumber' in error ? Number(error.lineNumber) : 1 },
      });
    }
  }

  #rootOf(file: string): { name: string; folder: string } {
    const [name, folder] =
      [...this.#mounts].find(([each]) => below(each, file) !== undefined) ?? [];
    return { name: name ?? '', folder: folder ?? this.#machine.paths.config };
  }

  #absolute(file: string): string {
    const { name, folder } = this.#rootOf(file);
    return path.join(folder, file.slice(name.length));
  }
}
