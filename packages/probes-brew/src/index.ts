import type { KindDefinition, Surroundings } from '@niwa/kind';
import { appStoreAdder, appStoreProvider } from './app-store.ts';
import { brewCalls } from './calls.ts';
import { findInstallation } from './installation.ts';
import { packageProvider, packageRewrite } from './packages.ts';
import { serviceProvider } from './services.ts';
import { tapProvider, tapRewrite } from './taps.ts';

/** Homebrew's taps, formulae, casks and services, and the App Store. */
export default function kinds({ machine }: Surroundings): KindDefinition[] {
  return [
    {
      ...tapProvider(machine),
      add: { word: 'tap', rewrite: (name) => tapRewrite(name) },
      calls: brewCalls,
      facts: [
        {
          name: 'brew.prefix',
          type: 'string',
          doc: 'Where Homebrew is, or would be.',
          read: () => findInstallation(machine).prefix,
        },
      ],
    },
    {
      ...packageProvider(machine, 'formula'),
      add: { word: 'brew', rewrite: (name) => packageRewrite('formula', name) },
    },
    {
      ...packageProvider(machine, 'cask'),
      add: { word: 'cask', rewrite: (name) => packageRewrite('cask', name) },
    },
    serviceProvider(machine),
    { ...appStoreProvider(machine), add: appStoreAdder(machine) },
  ];
}
