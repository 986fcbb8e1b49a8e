import path from 'node:path';
import type { Actual, Machine } from '@niwa/model';
import * as z from 'zod';
import type { Installation } from './installation.ts';

/** A formula or a cask that is there. */
export interface Package extends Actual {
  /** Its canonical name, whatever it was asked for by. */
  readonly name: string;
  readonly tap?: string;
  /** Somebody asked for it, as opposed to another package needing it. */
  readonly requested: boolean;
  readonly dependencies: readonly string[];
  readonly pinned: boolean;
}

/** One of Homebrew's two stores, read straight from the disk: `brew` takes most of a second. */
export interface Shelf {
  /** The name that a package is stored under, or would be. */
  canonical(name: string): string;
  /** Its new name, if it has been renamed. An alias is not an old name. */
  renamed(name: string): string | undefined;
  find(name: string): Package | undefined;
  /** Of everything that is installed. */
  names(): string[];
  /** A killed install left something that brew takes for the package. */
  isHalfInstalled(name: string): boolean;
}

export function shortName(name: string): string {
  return name.slice(name.lastIndexOf('/') + 1);
}

/** Any field may be missing or null, and a cask's dependencies have another shape. */
const receipt = z.object({
  installed_on_request: z.boolean().catch(true),
  source: z.object({ tap: z.string() }).optional().catch(undefined),
  runtime_dependencies: z.array(z.object({ full_name: z.string() })).catch([]),
});

function readReceipt({ files }: Machine, file: string): Omit<Package, 'name' | 'pinned'> {
  const text = files.stat(file) ? new TextDecoder().decode(files.read(file)) : '{}';
  try {
    const stored = receipt.parse(JSON.parse(text));
    return {
      spec: {},
      tap: stored.source?.tap.toLowerCase(),
      requested: stored.installed_on_request,
      dependencies: stored.runtime_dependencies.map(({ full_name }) => shortName(full_name)),
    };
  } catch (cause) {
    throw new Error(`${file} is damaged; reinstall that package with brew`, { cause });
  }
}

function folders({ files }: Machine, folder: string): string[] {
  return files
    .list(folder)
    .filter(({ name, type }) => type === 'directory' && !name.startsWith('.'))
    .map(({ name }) => name);
}

export function cellar(machine: Machine, { prefix, cellar: racks }: Installation): Shelf {
  const { files } = machine;
  const hasReceipt = (keg: string): boolean => !!files.stat(`${keg}/INSTALL_RECEIPT.json`);
  const kegs = (name: string): string[] => {
    if (!files.stat(`${racks}/${shortName(name)}`)) return [];
    const rack = files.realPath(`${racks}/${shortName(name)}`);
    return folders(machine, rack).map((version) => `${rack}/${version}`);
  };
  // The `opt` link marks the version in use, and is all that an alias leaves on the disk.
  const kegInUse = (name: string): string | undefined => {
    const link = `${prefix}/opt/${shortName(name)}`;
    const linked = files.stat(link) && files.realPath(link);
    return linked && hasReceipt(linked) ? linked : kegs(name).findLast(hasReceipt);
  };

  const find = (asked: string): Package | undefined => {
    const keg = kegInUse(asked);
    if (!keg) return undefined;
    const name = path.basename(path.dirname(keg));
    return {
      ...readReceipt(machine, `${keg}/INSTALL_RECEIPT.json`),
      name,
      version: path.basename(keg),
      pinned: !!files.stat(`${prefix}/var/homebrew/pinned/${name}`),
    };
  };
  return {
    find,
    canonical(name) {
      const keg = kegInUse(name);
      return keg ? path.basename(path.dirname(keg)) : shortName(name);
    },
    renamed: (name) =>
      files.stat(`${racks}/${shortName(name)}`)?.type === 'link' ? find(name)?.name : undefined,
    names: () => folders(machine, racks).filter(kegInUse),
    isHalfInstalled: (name) => !kegInUse(name) && kegs(name).length > 0,
  };
}

export function caskroom(machine: Machine, { prefix }: Installation): Shelf {
  const { files } = machine;
  const room = `${prefix}/Caskroom`;
  const canonical = (token: string): string =>
    path.basename(files.realPath(`${room}/${shortName(token)}`));

  const find = (asked: string): Package | undefined => {
    const name = canonical(asked);
    const metadata = `${room}/${name}/.metadata`;
    // A definition saved under a timestamp is brew's own test for "installed".
    const [newest] = folders(machine, metadata)
      .flatMap((version) =>
        folders(machine, `${metadata}/${version}`).map((stamp) => ({ version, stamp })),
      )
      .filter(({ version, stamp }) =>
        ['json', 'rb', 'internal.json'].some((ending) =>
          files.stat(`${metadata}/${version}/${stamp}/Casks/${name}.${ending}`),
        ),
      )
      .sort((a, b) => (a.stamp < b.stamp ? 1 : -1));
    if (!newest) return undefined;
    const stored = readReceipt(machine, `${metadata}/INSTALL_RECEIPT.json`);
    return { ...stored, name, version: newest.version, pinned: false };
  };
  return {
    find,
    canonical,
    renamed: (name) => (canonical(name) === shortName(name) ? undefined : find(name)?.name),
    names: () => folders(machine, room).filter(find),
    isHalfInstalled: () => false,
  };
}
