import path from 'node:path';
import { readText } from '@niwa/files';
import type { Machine } from '@niwa/model';
import type { Installation } from '../homebrew/installation.ts';
import { familyOf, shortName } from '../homebrew/names.ts';
import { kegOnlyMark, unfinishedMark } from './marks.ts';
import type { Package, Shelf } from './package.ts';
import { folders, missingDependencies, readReceipt, versionsIn } from './receipts.ts';

export function cellar(machine: Machine, { prefix, cellar: racks }: Installation): Shelf {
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

  const lostLinksOf = (keg: string): Map<string, string> =>
    new Map(
      files
        .list(`${keg}/bin`)
        .map(({ name }) => [`${prefix}/bin/${name}`, `${keg}/bin/${name}`] as const)
        .filter(([link, program]) => !files.follow(link) && isProgram(program)),
    );
  const isProgram = (file: string): boolean => {
    const stat = files.follow(file);
    return stat?.type === 'file' && (stat.mode & 0o111) !== 0;
  };
  /** brew links a keg-only formula such as `db@16` if, when it is installed, no other `db` is. */
  const isOnlyVersion = (name: string, source: string): boolean =>
    /^\s*keg_only[ (]+:versioned_formula\b/m.test(source) &&
    !hasMark(kegOnlyMark(machine, name)) &&
    !folders(machine, racks).some(
      (other) => other !== name && familyOf(other) === familyOf(name) && kegInUse(other),
    );

  const find = (asked: string): Package | undefined => {
    const keg = kegInUse(asked);
    if (!keg) return undefined;
    const name = path.basename(path.dirname(keg));
    const version = path.basename(keg);
    const { writtenFor: _, ...stored } = readReceipt(machine, `${keg}/INSTALL_RECEIPT.json`);
    const linked = !!files.follow(`${prefix}/var/homebrew/linked/${name}`);
    // Only the keg's copy of the formula says whether it is meant to be linked.
    const source = linked ? undefined : readText(files, `${keg}/.brew/${name}.rb`);
    const kegOnly = source === undefined ? undefined : /^\s*keg_only\b/m.test(source);
    // brew does not link a formula beside a cask of the same name.
    const mayLink = source !== undefined && !files.stat(`${prefix}/Caskroom/${name}`);
    const lostLinks = linked ? lostLinksOf(keg) : new Map<string, string>();
    const flaws = [
      !files.follow(`${prefix}/opt/${name}`) && 'detached',
      missingDependencies(machine, prefix, stored).length > 0 && 'lacks-dependency',
      mayLink && !kegOnly && 'unlinked',
      mayLink && isOnlyVersion(name, source) && 'unlinked-version',
      kegOnly === true && 'unforced',
      linked && 'linked',
      lostLinks.size > 0 && 'lacks-program',
      hasMark(unfinishedMark(machine, name, version)) && 'unfinished',
      !stored.requested && 'unrequested',
    ] as const;
    const pinned = hasMark(`${prefix}/var/homebrew/pinned/${name}`);
    return {
      ...stored,
      name,
      version,
      pinned,
      kegOnly,
      lostLinks,
      bundles: [],
      flaws: flaws.filter((flaw) => !!flaw),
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
    versions: () => versionsIn(machine, racks, (name) => kegInUse(name)?.split('/').at(-1)),
    isHalfInstalled: (name) => !kegInUse(name) && kegs(name).length > 0,
  };
}
