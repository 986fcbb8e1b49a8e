import type { KindDefinition, Surroundings } from '@niwa/kind';
import { commandCalls, RUN_TYPES } from './calls.ts';
import { CUSTOM_TYPES, resourceCall } from './custom.ts';
import { onceProvider, runProvider } from './run.ts';
import { Shell } from './shell.ts';

/** Commands, `once`, and the kinds that a config defines. */
export default function kinds({ machine }: Surroundings): KindDefinition[] {
  const shell = new Shell(machine);
  return [
    {
      ...runProvider(machine, shell),
      calls: [...commandCalls(machine), resourceCall(machine, shell)],
      types: `${RUN_TYPES}\n\n${CUSTOM_TYPES}`,
    },
    onceProvider,
  ];
}
