import type { Kit, Machine } from '@niwa/model';
import { commandCalls, RUN_TYPES } from './calls.ts';
import { CUSTOM_TYPES, resourceCall } from './custom.ts';
import { onceProvider, runProvider } from './run.ts';
import { Shell } from './shell.ts';

/** Commands, `once`, and the kinds that a config defines. */
export function commandKit(machine: Machine): Kit {
  const shell = new Shell(machine);
  return {
    providers: [runProvider(machine, shell), onceProvider],
    calls: [...commandCalls(machine), resourceCall(machine, shell)],
    types: `${RUN_TYPES}\n\n${CUSTOM_TYPES}`,
  };
}
