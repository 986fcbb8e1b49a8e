// A followed file is compared with its baseline: how it stood when a run first met `follow`. That has
// each value only as its digest, because any of them may be a credential.
import { ensureFolder, readSystemFile, readText, replaceFile, sha256 } from '@niwa/files';
import {
  type CredentialScan,
  type Dict,
  field,
  groupBy,
  type Location,
  type Machine,
  parentOf,
  sameValue,
  type Value,
  type Writer,
  withoutSecretNames,
} from '@niwa/model';
import * as z from 'zod';
import { type Address, addressOf, type Path } from '../shared/address.ts';
import type { Lineup } from '../shared/lineup.ts';
import type { Format } from './format.ts';
import { canonicalText } from './spec.ts';
import { type Keys, readKeys } from './text.ts';
import {
  isTable,
  mapTable,
  pathId,
  sameMeaning,
  startsWith,
  valueAt,
  withSettings,
} from './values.ts';

const digests: z.ZodType<Dict> = z.record(z.string(), z.union([z.string(), z.lazy(() => digests)]));

/** A change inside a table is that key's, as deep down as the tables were there before. */
function changedPaths(path: Path, was: Value | undefined, is: Value | undefined): Path[] {
  if (is === undefined || sameMeaning(was, is)) return [];
  if (!isTable(was) || !isTable(is)) return [path];
  return Object.entries(is).flatMap(([name, value]) =>
    changedPaths([...path, name], field(was, name), value),
  );
}

/** Each evaluation of a config has kinds of its own, and shares only the machine's paths with `add`. */
const followLines = new WeakMap<Machine['paths'], Map<string, Location>>();

/** A line that follows a table of this file, outside any host's own file. */
export const lineFollowing = (machine: Machine, file: string): Location | undefined =>
  followLines.get(machine.paths)?.get(file);

/** The tables that the config's lines follow, in files of one format. */
export class Followed {
  readonly #machine: Machine;
  readonly #format: Format;
  readonly #tables = new Map<string, Address & { location?: Location; lineup: Lineup }>();

  constructor(machine: Machine, format: Format) {
    this.#machine = machine;
    this.#format = format;
  }

  add(table: Address, location: Location | undefined, lineup: Lineup): void {
    this.#tables.set(JSON.stringify(table), { ...table, location, lineup });
    if (!location || location.file.startsWith('hosts/')) return;
    const lines = followLines.get(this.#machine.paths) ?? new Map<string, Location>();
    followLines.set(this.#machine.paths, lines.set(table.file, location));
  }

  /** The line that follows a key, and the lineup of its file. */
  lineFor({ file, path }: Address): { location?: Location; lineup: Lineup } | undefined {
    const above = [...this.#tables.values()].filter(
      (each) => each.file === file && startsWith(path, each.path),
    );
    return above.sort((a, b) => b.path.length - a.path.length)[0];
  }

  /** The keys that have appeared or changed since the baseline, with their files as they stand. */
  async changes(): Promise<[Address, Keys][]> {
    const found: [Address, Keys][] = [];
    for (const [file, tables] of this.#byFile()) {
      const baseline = this.#baseline(file);
      if (!baseline) continue;
      const keys = await this.#read(file);
      const now = this.#digested(keys.value);
      const paths = tables.flatMap(({ path }) => {
        const is = valueAt(now, path);
        return isTable(is) ? changedPaths(path, valueAt(baseline, path) ?? {}, is) : [];
      });
      for (const path of new Map(paths.map((each) => [pathId(each), each])).values())
        found.push([{ file, path }, keys]);
    }
    return found;
  }

  /** Gives each file a baseline if it has none, and moves the `settled` keys of the others on. */
  async advance(
    settled: readonly string[],
    { files }: Writer,
    scan: CredentialScan,
  ): Promise<void> {
    const byFile = groupBy(settled.map(addressOf), ({ file }) => file);
    for (const file of this.#byFile().keys()) {
      const [baseline, moved = []] = [this.#baseline(file), byFile.get(file)];
      const isClean = baseline && sameValue(baseline, withoutSecretNames(scan, baseline));
      if (isClean && moved.length === 0) continue;
      const now = this.#digested((await this.#read(file)).value);
      const settings = moved.map(({ path }) => ({ path, value: valueAt(now, path) }));
      const next = baseline ? withSettings(baseline, settings, () => false) : now;
      ensureFolder(this.#machine.files, files, parentOf(this.#pathOf(file)), 0o700);
      await replaceFile(
        files,
        this.#pathOf(file),
        JSON.stringify(withoutSecretNames(scan, next)),
        0o600,
      );
    }
  }

  #byFile(): Map<string, Address[]> {
    return groupBy(this.#tables.values(), ({ file }) => file);
  }

  #read(file: string): Promise<Keys> {
    return readKeys(this.#format, readSystemFile(this.#machine, file) ?? '', file);
  }

  #digested(table: Dict): Dict {
    return mapTable(table, (value) =>
      isTable(value) ? this.#digested(value) : sha256(canonicalText(this.#format, value)),
    );
  }

  #pathOf(file: string): string {
    return `${this.#machine.paths.state}/followed/${sha256(`${this.#format.kind}:${file}`)}`;
  }

  /** One that is damaged counts as none, and the next run makes another. */
  #baseline(file: string): Dict | undefined {
    try {
      return digests.parse(JSON.parse(readText(this.#machine.files, this.#pathOf(file)) ?? ''));
    } catch {
      return undefined;
    }
  }
}
