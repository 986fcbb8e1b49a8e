import { outputOf } from '@niwa/kind';
import { type Machine, NiwaError } from '@niwa/model';
import { asUser } from '../administrator/confirmed.ts';
import { codeOf, nameOf, type Remap, restrictedKeys } from './keys.ts';

const PROPERTY = 'UserKeyMapping';
const [FROM, TO] = ['HIDKeyboardModifierMappingSrc', 'HIDKeyboardModifierMappingDst'];

/** The arguments that put this mapping in place of the whole list. */
export function settingArguments(remap: Remap): string[] {
  const pairs = Object.entries(remap)
    .sort()
    .map(([from, to]) => ({ [FROM]: codeOf(from), [TO]: codeOf(to) }));
  return ['property', '--set', JSON.stringify({ [PROPERTY]: pairs })];
}

/** The pairs in what hidutil prints or takes. */
export function pairsIn(text: string): [from: string, to: string][] {
  return (text.match(/\{[^{}]*\}/g) ?? []).flatMap((entry): [string, string][] => {
    const [from, to] = [FROM, TO].map(
      (field) =>
        new RegExp(String.raw`${field}"?\s*[=:]\s*"?(0x[\da-f]+|\d+)`, 'i').exec(entry)?.[1],
    );
    return from && to ? [[nameOf(Number(from)), nameOf(Number(to))]] : [];
  });
}

/** hidutil prints one list, or one for each device, of which those that are no keyboards have none. */
function mappingIn(output: string): Remap {
  if (!/^\s*(\(|RegistryID)/.test(output))
    throw new NiwaError('machine', { message: 'hidutil did not list the mapping', output });
  const pairs = pairsIn(output);
  const remap = Object.fromEntries(pairs);
  const [disputed] = pairs.find(([from, to]) => remap[from] !== to) ?? [];
  if (disputed === undefined) return remap;
  throw new NiwaError('machine', {
    message: `your keyboards map ${disputed} to different keys`,
    remedy: 'Stop what maps them one by one: niwa gives all keyboards one mapping.',
  });
}

/** The system may list a mapping that the keyboards have refused, so where they can, they are asked too. */
export async function mappingInEffect(machine: Machine): Promise<Remap> {
  const get = (...matching: string[]): Promise<string> =>
    outputOf(machine, asUser('hidutil', 'property', ...matching, '--get', PROPERTY));
  const listed = mappingIn(await get());
  if (restrictedKeys(listed).length === 0) return listed;
  const keyboards = await get('--matching', 'keyboard');
  // With no keyboard attached, there is no row.
  return keyboards.includes(PROPERTY) ? mappingIn(keyboards) : listed;
}
