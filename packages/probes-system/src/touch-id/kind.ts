import { readSystemFile } from '@niwa/files';
import {
  defineCall,
  defineKind,
  documentKind,
  type KindDefinition,
  type Surroundings,
} from '@niwa/kind';
import * as z from 'zod';
import { onOrOff } from '../administrator/switch.ts';
import { isOn, SUDO_LOCAL, turned } from './pam.ts';

const NAME = 'touch_id_sudo';

const call = defineCall({
  name: NAME,
  doc: 'Whether sudo takes a fingerprint in place of a password.',
  parameters: () => ({ on: z.boolean() }),
  invoke: (scope, { on }) => ({
    result: scope.declare({ kind: NAME, key: '', spec: on, privileged: true }),
  }),
});

export default function touchId({ machine }: Surroundings): KindDefinition {
  const base = documentKind<boolean>(machine, {
    name: NAME,
    platforms: ['darwin'],
    topic: "The Mac's settings",
    calls: [call],
    spec: z.boolean(),
    dialog: {
      on: 'write',
      notice: 'For Touch ID, macOS may ask whether your terminal may administer this Mac.',
    },
    privileged: () => true,
    removable: () => false,
    fileOf: () => SUDO_LOCAL,
    parse:
      (text) =>
      ({ declared }) => ({ spec: isOn(machine, text, declared?.spec) }),
    set: (text, edits) => turned(text, edits.at(-1)?.wanted?.spec ?? false),
    describe: onOrOff,
    form: (_key, on) => ({ call: NAME, args: [on] }),
  });

  return defineKind<boolean>({
    ...base,
    pull: {
      ...base.pull,
      async enumerate(all) {
        const text = all ? readSystemFile(machine, SUDO_LOCAL) : undefined;
        const found = text !== undefined && isOn(machine, text, true);
        return found ? [{ key: '', actual: { spec: true }, module: 'system' }] : [];
      },
    },
  });
}
