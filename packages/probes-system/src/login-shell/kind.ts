import {
  defineCall,
  defineKind,
  inTurn,
  type KindDefinition,
  type Surroundings,
  settingKind,
} from '@niwa/kind';
import { observed } from '@niwa/model';
import * as z from 'zod';
import { refusedBy } from '../administrator/refusal.ts';
import { readShell, restoreShell, type Shell, setShell } from './account.ts';
import { listing } from './shells-file.ts';

const call = defineCall({
  name: 'login_shell',
  doc: 'Your login shell, which is also listed in `/etc/shells`.',
  parameters: () => ({
    path: z.string().regex(/^\/[^\s#\p{Cc}]+$/u, 'a path from "/", with no spaces'),
  }),
  invoke: (scope, spec) => ({
    result: scope.declare({ kind: 'login_shell', key: '', spec, privileged: true }),
  }),
});

export default function loginShell({ machine }: Surroundings): KindDefinition {
  const base = settingKind<Shell>({
    name: 'login_shell',
    platforms: ['darwin'],
    topic: 'As an administrator',
    calls: [call],
    imports: () => import('./imports.ts'),
    spec: z.object({ path: z.string() }),
    mayPrompt: true,
    read: (keys) => Promise.all(keys.map(() => readShell(machine))),
    write: async (_key, shell, { writer }) => shell && setShell(machine, writer, shell.path),
    describe: ({ path }) => path,
    form: (_key, { path }) => ({ call: 'login_shell', args: [path] }),
  });

  return defineKind<Shell>({
    ...base,
    read: {
      ...base.read,
      async observe(lookups) {
        const spec = await readShell(machine);
        // The record outlives the program, as when its formula is uninstalled.
        const isGone = !machine.findProgram(spec.path);
        return lookups.map(({ declared }) =>
          observed({ spec, inactive: isGone && declared?.spec.path === spec.path }),
        );
      },
    },
    write: {
      ...base.write,
      prepare: ({ declared }) => listing(machine, declared.spec.path),
      reverse: (reversals, tools) =>
        inTurn(reversals, ({ step }) => restoreShell(machine, tools, step)),
    },
    show: {
      ...base.show,
      summarise: ({ actual }) =>
        actual?.inactive ? `${actual.spec.path} is not a program` : undefined,
    },
    pull: refusedBy(({ path }) => path, base.pull),
  });
}
