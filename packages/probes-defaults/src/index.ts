import type { KindDefinition, Surroundings } from '@niwa/kind';
import { DEFAULTS_TYPES, defaultsCalls, defaultsFacts } from './calls.ts';
import { defaultsProviders } from './provider.ts';
import { TYPED_TYPES, typedCalls } from './typed.ts';

/** macOS preferences, with the Dock and Finder calls. */
export default function kinds({ machine }: Surroundings): KindDefinition[] {
  const api = {
    calls: [...defaultsCalls(machine), ...typedCalls],
    facts: defaultsFacts,
    types: `${DEFAULTS_TYPES}\n\n${TYPED_TYPES}`,
  };
  return defaultsProviders(machine).map((kind, index) =>
    index === 0 ? { ...kind, ...api } : kind,
  );
}
