import { defineKind, type KindDefinition, type Surroundings, settingKind } from '@niwa/kind';
import { call, formOf, NAME } from './call.ts';
import { type Spec, spec } from './gvariant.ts';
import { partsOf, read, write } from './store.ts';

/** One key of GNOME's settings. It always has a value: its schema's default, if no other. */
export default function gsettings({ machine }: Surroundings): KindDefinition {
  return defineKind(
    settingKind<Spec>({
      name: NAME,
      platforms: ['linux'],
      topic: 'GNOME',
      calls: [call],
      imports: () => import('./imports.ts'),
      spec,
      read: (keys) => read(machine, keys),
      write: async (key, value, { writer }) =>
        value === undefined ? undefined : write(machine, writer, key, value),
      describe: (value) => JSON.stringify(value),
      form: (key, value) => formOf(...partsOf(key), value),
    }),
  );
}
