import { ensureFolder } from '@niwa/files';
import { type Claim, type Machine, parentOf, type Writer } from '@niwa/model';
import type { Flaw, Spec } from './spec.ts';

/** How each flaw and its repair are worded. */
export const FLAWS: Readonly<Record<Flaw, { readonly state: string; readonly repair: string }>> = {
  /** No `opt` link, as when the keg in use was uninstalled and an older one stayed. */
  detached: { state: 'not linked', repair: 'link' },
  unlinked: { state: 'not linked', repair: 'link' },
  /** Keg-only, and so not linked unless that is asked for. */
  unforced: { state: 'not linked', repair: 'link, although it is keg-only' },
  linked: { state: 'linked', repair: 'unlink' },
  unfinished: { state: 'its post-install step failed', repair: 'run its post-install step again' },
  unrequested: {
    state: 'as a dependency',
    repair: 'mark as requested, so that brew does not autoremove it',
  },
  gutted: { state: 'its app or files gone', repair: 'reinstall, as its app or files are gone' },
};

/** The first of these flaws that a declaration minds. */
export function mindedFlaw(
  flaws: readonly Flaw[],
  declared: Claim<Spec> | undefined,
): Flaw | undefined {
  const link = declared?.spec.link;
  const minds: Partial<Record<Flaw, boolean>> = {
    unlinked: link !== false,
    unforced: link === true,
    linked: link === false,
  };
  return declared && flaws.find((flaw) => minds[flaw] ?? true);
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
