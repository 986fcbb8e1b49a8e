import type { Kit, Machine } from '@niwa/model';
import { DEFAULTS_TYPES, defaultsCalls, defaultsFacts } from './calls.ts';
import { defaultsProvider } from './provider.ts';

/** macOS preferences, with the Dock and Finder calls. */
export function defaultsKit(machine: Machine): Kit {
  return {
    providers: [defaultsProvider(machine)],
    calls: defaultsCalls(machine),
    facts: defaultsFacts,
    types: DEFAULTS_TYPES,
  };
}
