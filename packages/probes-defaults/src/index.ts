import type { Kit, Machine } from '@niwa/model';
import { DEFAULTS_TYPES, defaultsCalls, defaultsFacts } from './calls.ts';
import { defaultsProviders } from './provider.ts';
import { TYPED_TYPES, typedCalls } from './typed.ts';

/** macOS preferences, with the Dock and Finder calls. */
export function defaultsKit(machine: Machine): Kit {
  return {
    providers: defaultsProviders(machine),
    calls: [...defaultsCalls(machine), ...typedCalls],
    facts: defaultsFacts,
    types: `${DEFAULTS_TYPES}\n\n${TYPED_TYPES}`,
  };
}
