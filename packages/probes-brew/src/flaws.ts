import { ensureFolder } from '@niwa/files';
import { type Claim, field, type Machine, parentOf, textField, type Writer } from '@niwa/model';

/** The ways in which a package can have its receipt, and still not be what was declared. */
export const FLAWS = {
  /** No `opt` link, as when the keg in use was uninstalled and an older one stayed. */
  detached: { state: 'not linked', repair: 'link' },
  unlinked: { state: 'not linked', repair: 'link' },
  unfinished: { state: 'its post-install step failed', repair: 'run its post-install step again' },
  unrequested: {
    state: 'as a dependency',
    repair: 'mark as requested, so that brew does not autoremove it',
  },
  gutted: { state: 'its app or files gone', repair: 'reinstall, as its app or files are gone' },
} as const;

export type Flaw = keyof typeof FLAWS;

/** The first of these flaws that a declaration minds. */
export function mindedFlaw(flaws: readonly Flaw[], declared: Claim | undefined): Flaw | undefined {
  const mindsLinks = field(declared?.spec, 'link') !== false;
  return declared && flaws.find((flaw) => mindsLinks || flaw !== 'unlinked');
}

/** The flaw that a state was observed to have. */
export function flawOf(state: Claim | null | undefined): Flaw | undefined {
  const flaw = textField(state?.spec, 'flaw');
  return Object.keys(FLAWS).find((each): each is Flaw => each === flaw);
}

/** brew keeps no record of a failed post-install step, so niwa keeps an empty file for each. */
export function unfinishedMark({ paths }: Machine, name: string, version: string): string {
  return `${paths.state}/brew-unfinished/${name}-${version}`;
}

export function markUnfinished(
  machine: Machine,
  { files }: Writer,
  { name, version }: { readonly name: string; readonly version: string },
  unfinished: boolean,
): void {
  const mark = unfinishedMark(machine, name, version);
  if (unfinished === !!machine.files.stat(mark)) return;
  if (unfinished) {
    ensureFolder(machine.files, files, parentOf(mark), 0o700);
    files.create(mark, '', 0o600);
  } else {
    files.remove(mark);
  }
}
