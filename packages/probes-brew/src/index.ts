import type { Kit, Machine } from '@niwa/model';
import { brewCalls } from './calls.ts';
import { findInstallation } from './installation.ts';
import { packageProvider } from './packages.ts';
import { tapProvider } from './taps.ts';

/** Homebrew's taps, formulae and casks. */
export function brewKit(machine: Machine): Kit {
  return {
    providers: [
      tapProvider(machine),
      packageProvider(machine, 'formula'),
      packageProvider(machine, 'cask'),
    ],
    calls: brewCalls,
    facts: [{ name: 'brew.prefix', read: () => findInstallation(machine).prefix }],
  };
}
