import type { Claim } from '@niwa/model';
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
  'half-upgraded': {
    state: 'its upgrade cut short',
    repair: 'reinstall, as its upgrade was cut short',
  },
  'lacks-dependency': {
    state: 'a formula that it needs gone',
    repair: 'install the formulae that it needs',
  },
  'lacks-program': {
    state: 'a program of it not linked',
    repair: 'link the programs that are missing',
  },
  /** The only installed version of a formula such as `db@16`, which a new Mac would have linked. */
  'unlinked-version': { state: 'not linked', repair: 'link, if brew would on a new Mac' },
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
    'unlinked-version': link === undefined,
    'lacks-program': link !== false && !declared?.spec.args?.includes('--no-binaries'),
  };
  return declared && flaws.find((flaw) => minds[flaw] ?? true);
}

/** Whether a flaw means that a cask's app is not whole. */
export const isBroken = (flaw: Flaw): boolean => flaw === 'gutted' || flaw === 'half-upgraded';
