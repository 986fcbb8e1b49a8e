import { type Claim, type Lookup, type Observation, observed } from '@niwa/model';
import { NO_HOMEBREW } from '../homebrew/installation.ts';
import { tapOf } from '../homebrew/names.ts';
import { mindedFlaw } from './flaws.ts';
import type { Package, Shelf } from './package.ts';
import type { Spec } from './spec.ts';

/** A claim's context is the name that brew stored the package under, where nothing else says. */
function lookUp(shelf: Shelf, key: string, claim: Claim | undefined): Package | undefined {
  return shelf.find(key) ?? (claim?.context ? shelf.find(claim.context) : undefined);
}

export function observePackage(
  shelf: Shelf,
  usable: boolean,
  lookup: Lookup<Spec>,
): Observation<Package> {
  const { key, declared, acknowledged } = lookup;
  const found = lookUp(shelf, key, declared ?? acknowledged);
  if (!found && !usable) return NO_HOMEBREW;

  const tap = tapOf(key);
  if (!found?.tap || !tap || found.tap === tap) {
    const flaw = found && mindedFlaw(found.flaws, declared);
    return observed(flaw ? { ...found, spec: { flaw }, inactive: true } : found);
  }
  if (!declared) return { status: 'absent' };
  const problem = {
    message: `${found.name} is installed from ${found.tap}, and cannot also come from ${tap}`,
    remedy: `Run \`brew uninstall ${found.name}\` first, or declare it without the tap.`,
  };
  return { status: 'unknown', problem };
}
