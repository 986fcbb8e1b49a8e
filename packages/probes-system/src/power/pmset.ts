import { NotHere, outputOf } from '@niwa/kind';
import { type Command, type Machine, NiwaError } from '@niwa/model';
import { asRoot, asUser } from '../administrator/confirmed.ts';

const HEADINGS = new Map([
  ['Battery Power', 'battery'],
  ['AC Power', 'charger'],
]);

export function partsOf(key: string): { source: string; name: string } {
  const [source = '', name = ''] = key.split(':');
  return { source, name };
}

/** By source, and then by name. Plain `-g` would give only the source in use. */
async function list(machine: Machine): Promise<Map<string, Map<string, number>>> {
  const text = await outputOf(machine, asUser('pmset', '-g', 'custom'));
  const sources = new Map<string, Map<string, number>>();
  for (const [, heading = '', rows = ''] of text.matchAll(/^(\S.*):\n((?: .*\n?)*)/gm)) {
    const numbers = Array.from(
      rows.matchAll(/^ (\w+) +(\d+)(?: \(.*)?$/gm),
      ([, name = '', value]) => [name, Number(value)] as const,
    );
    sources.set(HEADINGS.get(heading) ?? heading, new Map(numbers));
  }
  // Every Mac can be plugged in, so without this it is the wording that has changed.
  if (sources.get('charger')?.size) return sources;
  throw new NiwaError('machine', { message: 'pmset listed no settings for AC Power' });
}

export async function read(
  machine: Machine,
  keys: readonly string[],
): Promise<(number | NotHere)[]> {
  const sources = await list(machine);
  return keys.map(partsOf).map(({ source, name }) => {
    const listed = sources.get(source);
    if (!listed) return new NotHere(`this Mac has no ${source}`);
    // A Mac with a high-power mode lists the same setting under another name.
    const value = listed.get(name) ?? listed.get(name === 'lowpowermode' ? 'powermode' : name);
    return value ?? new NotHere(`this Mac has no such setting for its ${source}`);
  });
}

export function setting(key: string, value: number): Command {
  const { source, name } = partsOf(key);
  // Undo may have to go back to high power, which only that other name can say.
  const word = name === 'lowpowermode' && value > 1 ? 'powermode' : name;
  return asRoot('pmset', source === 'battery' ? '-b' : '-c', word, String(value));
}
