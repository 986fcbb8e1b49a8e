import { defineKind, type KindDefinition, type Surroundings } from '@niwa/kind';
import { addingAround } from './add-around.ts';
import { keysAdder } from './adder.ts';
import { KEYS_TYPES, keysFacts, literalCall } from './calls.ts';
import { fileModeKind } from './file-mode.ts';
import { gitFormat, NESTED_FORMATS } from './formats.ts';
import { keysKind } from './keys-kind.ts';

/** Keys in JSON, TOML, YAML and git's config. git's kind has what they all share. */
export default function keys(surroundings: Surroundings): KindDefinition[] {
  const gitconfig = gitFormat(surroundings.machine);
  const last = keysKind(surroundings, gitconfig);
  return [
    ...NESTED_FORMATS.map((format) => defineKind(keysKind(surroundings, format))),
    defineKind({
      ...last,
      calls: [...(last.calls ?? []), literalCall],
      facts: keysFacts,
      types: KEYS_TYPES,
      imports: () => import('./imports.ts'),
      add: addingAround(
        surroundings.machine,
        keysAdder(surroundings, [...NESTED_FORMATS, gitconfig]),
      ),
    }),
    defineKind(fileModeKind(surroundings.machine)),
  ];
}
