import { outputOf } from '@niwa/kind';
import { type Attempt, type Machine, NiwaError, type Tools } from '@niwa/model';
import { asRoot, asUser, confirmed } from '../administrator/confirmed.ts';
import { onOrOff } from '../administrator/switch.ts';

const PROGRAM = '/usr/libexec/ApplicationFirewall/socketfilterfw';

/** Each switch's name in the program's options, and how any version of macOS says that it is on or off. */
export const SWITCHES = new Map([
  ['enabled', { option: 'globalstate', said: /\(State = (?:(?<on>[1-9])|0)\)/ }],
  [
    'stealth',
    { option: 'stealthmode', said: /stealth mode (?:is )?(?:(?<on>on|enabled)|off|disabled)/i },
  ],
  [
    'block_all',
    {
      option: 'blockall',
      // Blocking is a third state of the firewall, so that state's number says it too.
      said: /(?<on>\(State = 2\)|blocking all|block all (?:state set to )?(?:enabled|non-essential))|block all (?:state set to )?disabled/i,
    },
  ],
]);

export const KEYS: readonly string[] = [...SWITCHES.keys()];

/** Whether a switch is on, by key. It throws for one whose wording is not known. */
export async function readSwitches(machine: Machine): Promise<(key: string) => boolean> {
  const options = Array.from(SWITCHES.values(), ({ option }) => `--get${option}`);
  const output = await outputOf(machine, asUser(machine.locate(PROGRAM), ...options));
  return (key) => {
    const said = SWITCHES.get(key)?.said.exec(output);
    if (said) return said.groups?.on !== undefined;
    throw new NiwaError('machine', { message: 'socketfilterfw did not say how it is set', output });
  };
}

export function turn(machine: Machine, tools: Tools, key: string, on: boolean): Promise<Attempt> {
  const option = `--set${SWITCHES.get(key)?.option}`;
  return confirmed(tools, asRoot(machine.locate(PROGRAM), option, onOrOff(on)), {
    isDone: async () => (await readSwitches(machine))(key) === on,
    remedyFor: (output) =>
      output.includes('cannot be modified')
        ? 'A configuration profile manages the firewall. Ask whoever manages this Mac.'
        : undefined,
  });
}
