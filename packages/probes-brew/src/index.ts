import type { Kit, Machine } from '@niwa/model';
import { appStoreAdder, appStoreProvider } from './app-store.ts';
import { brewCalls } from './calls.ts';
import { findInstallation } from './installation.ts';
import { packageProvider, packageRewrite } from './packages.ts';
import { serviceProvider } from './services.ts';
import { tapProvider, tapRewrite } from './taps.ts';

/** Homebrew's taps, formulae, casks and services, and the App Store. */
export function brewKit(machine: Machine): Kit {
  return {
    providers: [
      tapProvider(machine),
      packageProvider(machine, 'formula'),
      packageProvider(machine, 'cask'),
      serviceProvider(machine),
      appStoreProvider(machine),
    ],
    calls: brewCalls,
    facts: [
      {
        name: 'brew.prefix',
        type: 'string',
        doc: 'Where Homebrew is, or would be.',
        read: () => findInstallation(machine).prefix,
      },
    ],
    adders: [
      appStoreAdder(machine),
      { word: 'brew', kind: 'brew.formula', rewrite: (name) => packageRewrite('formula', name) },
      { word: 'cask', kind: 'brew.cask', rewrite: (name) => packageRewrite('cask', name) },
      { word: 'tap', kind: 'brew.tap', rewrite: (name) => tapRewrite(name) },
    ],
  };
}
