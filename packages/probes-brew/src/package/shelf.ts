import path from 'node:path';
import { readText } from '@niwa/files';
import type { Actual, Machine } from '@niwa/model';
import * as z from 'zod';
import { findInstallation, type Installation } from '../homebrew/installation.ts';
import { shortName } from '../homebrew/names.ts';
import { unfinishedMark } from './flaws.ts';
import type { Flaw, Spec } from './spec.ts';

export type PackageType = 'formula' | 'cask';

/** A formula or a cask that has a receipt. */
export interface Package extends Actual<Spec> {
  /** Its canonical name, whatever it was asked for by. */
  readonly name: string;
  readonly version: string;
  readonly tap?: string;
  /** Somebody asked for it, as opposed to another package needing it. */
  readonly requested: boolean;
  readonly needs: Readonly<Record<PackageType, readonly string[]>>;
  readonly pinned: boolean;
  /** Known only of a formula that is not linked. */
  readonly kegOnly?: boolean;
  readonly flaws: readonly Flaw[];
}

/** One of Homebrew's two stores, read straight from the disk: `brew` takes most of a second. */
export interface Shelf {
  /** The name that a package is stored under, or would be. */
  canonical(name: string): string;
  /** Its new name, if it has been renamed. An alias is not an old name. */
  renamed(name: string): string | undefined;
  find(name: string): Package | undefined;
  /** The version in use of everything that is installed, by name. */
  versions(): Map<string, string>;
  /** A killed install left something that brew takes for the package. */
  isHalfInstalled(name: string): boolean;
}

const needed = z
  .array(z.object({ full_name: z.string() }).transform(({ full_name }) => shortName(full_name)))
  .default([])
  .catch([]);
/** As in `{ app: ["Some.app", { target: … }] }`: the first word is a path in the Caskroom. */
const artifact = z
  .record(z.string(), z.tuple([z.string()], z.unknown()))
  .transform((stanza) => Object.values(stanza).map(([source]) => source))
  .catch([]);

/**
 * Any field may be missing or null, and a default is far cheaper than a catch. A cask lists its
 * dependencies by type.
 */
const receipt = z.object({
  installed_on_request: z.boolean().catch(true),
  source: z.object({ tap: z.string() }).optional().catch(undefined),
  runtime_dependencies: z
    .preprocess(
      (stored) => (Array.isArray(stored) ? { formula: stored } : stored),
      z.object({ formula: needed, cask: needed }).catch({ formula: [], cask: [] }),
    )
    .default({ formula: [], cask: [] }),
  uninstall_artifacts: z.array(artifact).default([]).catch([]),
});

type Receipt = Pick<Package, 'spec' | 'tap' | 'requested' | 'needs'> & { sources: string[] };

function readReceipt({ files }: Machine, file: string): Receipt {
  const text = files.stat(file) ? new TextDecoder().decode(files.read(file)) : '{}';
  try {
    const stored = receipt.parse(JSON.parse(text));
    return {
      spec: {},
      tap: stored.source?.tap.toLowerCase(),
      requested: stored.installed_on_request,
      needs: stored.runtime_dependencies,
      sources: stored.uninstall_artifacts.flat(),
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

function versionsIn(
  machine: Machine,
  folder: string,
  versionOf: (name: string) => string | undefined,
): Map<string, string> {
  return new Map(
    folders(machine, folder).flatMap((name) => {
      const version = versionOf(name);
      return version === undefined ? [] : [[name, version]];
    }),
  );
}

function cellar(machine: Machine, { prefix, cellar: racks }: Installation): Shelf {
  const { files } = machine;
  const hasReceipt = (keg: string): boolean => !!files.stat(`${keg}/INSTALL_RECEIPT.json`);
  // These folders are seldom there, and a plan looks for each only once.
  const hasMark = (mark: string): boolean => !!files.stat(path.dirname(mark)) && !!files.stat(mark);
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
    const version = path.basename(keg);
    const { sources: _, ...stored } = readReceipt(machine, `${keg}/INSTALL_RECEIPT.json`);
    const linked = !!files.follow(`${prefix}/var/homebrew/linked/${name}`);
    // Only the keg's copy of the formula says whether it is meant to be linked.
    const source = linked ? undefined : readText(files, `${keg}/.brew/${name}.rb`);
    const kegOnly = source === undefined ? undefined : /^\s*keg_only\b/m.test(source);
    const flaws = [
      !files.follow(`${prefix}/opt/${name}`) && 'detached',
      // brew does not link a formula beside a cask of the same name.
      kegOnly === false && !files.stat(`${prefix}/Caskroom/${name}`) && 'unlinked',
      kegOnly === true && 'unforced',
      linked && 'linked',
      hasMark(unfinishedMark(machine, name, version)) && 'unfinished',
      !stored.requested && 'unrequested',
    ] as const;
    const pinned = hasMark(`${prefix}/var/homebrew/pinned/${name}`);
    return { ...stored, name, version, pinned, kegOnly, flaws: flaws.filter((flaw) => !!flaw) };
  };
  return {
    find,
    canonical(name) {
      const keg = kegInUse(name);
      return keg ? path.basename(path.dirname(keg)) : shortName(name);
    },
    renamed: (name) =>
      files.stat(`${racks}/${shortName(name)}`)?.type === 'link' ? find(name)?.name : undefined,
    versions: () => versionsIn(machine, racks, (name) => kegInUse(name)?.split('/').at(-1)),
    isHalfInstalled: (name) => !kegInUse(name) && kegs(name).length > 0,
  };
}

function caskroom(machine: Machine, { prefix }: Installation): Shelf {
  const { files } = machine;
  const room = `${prefix}/Caskroom`;
  const canonical = (token: string): string =>
    path.basename(files.realPath(`${room}/${shortName(token)}`));

  /** A definition saved under a timestamp is brew's own test for "installed". */
  const begun = (name: string): string | undefined => {
    const metadata = `${room}/${name}/.metadata`;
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
    return newest?.version;
  };
  /** These are written once its files are in place. An old cask has only the first. */
  const isFinished = (name: string): boolean =>
    ['config.json', 'INSTALL_RECEIPT.json'].some((file) =>
      files.stat(`${room}/${name}/.metadata/${file}`),
    );
  const versionOf = (name: string): string | undefined =>
    isFinished(name) ? begun(name) : undefined;

  const find = (asked: string): Package | undefined => {
    const name = canonical(asked);
    const version = versionOf(name);
    if (version === undefined) return undefined;
    const { sources, ...stored } = readReceipt(
      machine,
      `${room}/${name}/.metadata/INSTALL_RECEIPT.json`,
    );
    // brew leaves a link to each thing that it has moved out of this folder.
    const staged = `${room}/${name}/${version}`;
    const apps = files.list(staged).flatMap(({ name }) => (name.endsWith('.app') ? name : []));
    const gutted = [...sources, ...apps]
      .map((source) => path.join(staged, source))
      .some((link) => files.stat(link) && !files.follow(link));
    const pinned = !!files.stat(`${prefix}/var/homebrew/pinned_casks/${name}`);
    return { ...stored, name, version, pinned, flaws: gutted ? ['gutted'] : [] };
  };
  return {
    find,
    canonical,
    renamed: (name) => (canonical(name) === shortName(name) ? undefined : find(name)?.name),
    versions: () => versionsIn(machine, room, versionOf),
    isHalfInstalled: (name) => !isFinished(canonical(name)) && !!begun(canonical(name)),
  };
}

export function openShelf(machine: Machine, type: PackageType): Shelf {
  return (type === 'cask' ? caskroom : cellar)(machine, findInstallation(machine));
}

export function installed(machine: Machine, type: PackageType): Package[] {
  const shelf = openShelf(machine, type);
  return [...shelf.versions().keys()].flatMap((name) => shelf.find(name) ?? []);
}
