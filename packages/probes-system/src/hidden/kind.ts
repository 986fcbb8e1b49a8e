import {
  defineCall,
  defineKind,
  type KindDefinition,
  type Surroundings,
  settingKind,
} from '@niwa/kind';
import * as z from 'zod';
import { normalPath, path } from '../administrator/path.ts';
import { areHidden, needsRoot, setHidden } from './flags.ts';

export default function hidden({ machine }: Surroundings): KindDefinition {
  const call = defineCall({
    name: 'hidden',
    doc: 'Whether the Finder hides a file or a folder, as it does `~/Library`.',
    parameters: () => ({ path, hidden: z.boolean() }),
    invoke(scope, { path, hidden: spec }) {
      const key = normalPath(machine, path);
      return { result: scope.declare({ kind: 'hidden', key, spec, privileged: needsRoot(key) }) };
    },
  });

  return defineKind(
    settingKind<boolean>({
      name: 'hidden',
      platforms: ['darwin'],
      topic: 'The desktop',
      calls: [call],
      imports: () => import('./imports.ts'),
      spec: z.boolean(),
      identity: { normalise: (key) => normalPath(machine, key) },
      mayPrompt: true,
      read: (keys) => areHidden(machine, keys),
      write: (key, value, tools) => setHidden(machine, tools, key, value ?? false),
      describe: (value) => (value ? 'hidden' : 'shown'),
      form: (key, value) => ({ call: call.name, args: [key.replace(/^~$/, '~/'), value] }),
    }),
  );
}
