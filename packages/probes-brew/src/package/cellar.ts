import path from 'node:path';
import { readText } from '@niwa/files';
import type { Machine } from '@niwa/model';
import type { Installation } from '../homebrew/installation.ts';
import { shortName } from '../homebrew/names.ts';
import { unfinishedMark } from './flaws.ts';
import type { Package, Shelf } from './package.ts';
import { folders, readReceipt, versionsIn } from './receipts.ts';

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
