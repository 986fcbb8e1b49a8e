import {
  defineCall,
  defineKind,
  eachReading,
  type KindDefinition,
  type Surroundings,
  settingKind,
} from '@niwa/kind';
import { type Attempt, type Machine, mergeResults, type Tools } from '@niwa/model';
import * as z from 'zod';
import { onOrOff } from '../administrator/switch.ts';
import { KEYS, readSwitches, turn } from './socketfilterfw.ts';

/** `enabled`, while `block_all` is on too. Turning the firewall off ends both, so undo must know. */
const BLOCKING = 'blocking';
const spec = z.union([z.boolean(), z.literal(BLOCKING)]);
type Spec = z.infer<typeof spec>;

const toggle = z.boolean().optional();
const call = defineCall({
  name: 'firewall',
  doc: 'The application firewall. With `stealth` it answers no ping, and with `block_all` it lets in only what macOS needs.',
  parameters: () => ({
    switches: z
      .strictObject({ enabled: toggle, stealth: toggle, block_all: toggle })
      .refine((given) => Object.keys(given).length > 0, 'a table of at least one switch'),
  }),
  invoke(scope, { switches }) {
    // They come in the schema's order, so the firewall is on before it is asked to block.
    const results = Object.entries(switches).map(([key, on]) =>
      scope.declare({ kind: 'firewall', key, spec: on, privileged: true }),
    );
    return { result: mergeResults(results) };
  },
});

async function write(machine: Machine, key: string, value: Spec, tools: Tools): Promise<Attempt> {
  // This would turn the firewall on as well, which no step would record.
  if (key === 'block_all' && value && !(await readSwitches(machine))('enabled')) {
    const problem = { message: 'the firewall is off', remedy: 'Declare enabled = true with it.' };
    return { status: 'failed', problem, untouched: true, alone: true };
  }
  const attempt = await turn(machine, tools, key, !!value);
  return value === BLOCKING && attempt.status === 'tried'
    ? turn(machine, tools, 'block_all', true)
    : attempt;
}

export default function firewall({ machine }: Surroundings): KindDefinition {
  return defineKind(
    settingKind<Spec>({
      name: 'firewall',
      platforms: ['darwin'],
      topic: "The Mac's settings",
      calls: [call],
      imports: () => import('./imports.ts'),
      spec,
      mayPrompt: true,
      keys: KEYS,
      moduleFor: (on) => (on ? 'system' : undefined),
      async read(keys) {
        const isOn = await readSwitches(machine);
        const [blocks] = eachReading(['block_all'], isOn);
        return eachReading<Spec>(keys, (key) =>
          key === 'enabled' && isOn(key) && blocks === true ? BLOCKING : isOn(key),
        );
      },
      write: (key, value, tools) => write(machine, key, value ?? false, tools),
      same: (a, b) => !a === !b,
      describe: (on) => onOrOff(!!on),
      form: (key, on) => ({ call: call.name, args: [], fields: { [key]: !!on }, shared: true }),
    }),
  );
}
