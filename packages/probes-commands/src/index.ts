import type { Kit, Machine } from '@niwa/model';
import { CUSTOM_TYPES, resourceCall } from './custom.ts';
import { commandCalls, onceProvider, runProvider } from './run.ts';
import { Shell } from './shell.ts';

/** Commands, `once`, and the kinds that a config defines. */
export function commandKit(machine: Machine): Kit {
  const shell = new Shell(machine);
  return {
    providers: [runProvider(machine, shell), onceProvider],
    calls: [...commandCalls(), resourceCall(machine, shell)],
    types: CUSTOM_TYPES,
  };
}
