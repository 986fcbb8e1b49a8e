import { type Attempt, IRREVERSIBLE, observed, type Tools } from '@niwa/model';
import * as z from 'zod';
import { inTurn } from './attempts.ts';
import { defineCall } from './call.ts';
import { defineKind, type KindDefinition } from './define-kind.ts';

/** Something that a machine has once, and that much else comes to rest on. niwa never takes it away. */
export interface Prerequisite extends Pick<KindDefinition, 'name' | 'platforms' | 'imports'> {
  readonly doc: string;
  /** What a sentence calls it. */
  readonly title: string;
  /** The programs that come with it. */
  readonly programs: readonly string[];
  /** Why this machine has no use for it. */
  readonly needless?: string;
  isThere(): boolean | Promise<boolean>;
  /** It may use an administrator's rights. */
  install(tools: Tools): Promise<Attempt>;
}

export function prerequisiteKind(prerequisite: Prerequisite): KindDefinition {
  const { doc, title, programs, needless, isThere, install, ...rest } = prerequisite;
  const { name } = rest;
  const call = defineCall({
    name,
    doc,
    parameters: () => ({}),
    invoke: (scope) => ({
      result: scope.declare({ kind: name, key: '', spec: {}, privileged: true }),
    }),
  });
  return defineKind({
    ...rest,
    topic: 'A new machine',
    calls: [call],
    spec: z.object({}),
    read: {
      async observe(lookups) {
        if (needless)
          return lookups.map(() => ({ status: 'skipped', problem: { message: needless } }));
        const actual = (await isThere()) ? { spec: {} } : undefined;
        return lookups.map(() => observed(actual));
      },
    },
    write: {
      mayPrompt: true,
      provides: (_, program) => programs.includes(program),
      prepare: () => ({ [IRREVERSIBLE]: { what: `installing ${title}` } }),
      apply: (changes, tools) => inTurn(changes, () => install(tools)),
    },
    show: { describe: () => 'installed', summarise: () => `install ${title}` },
    pull: {
      enumerate: async (all) =>
        all && !needless && (await isThere())
          ? [{ key: '', actual: { spec: {} }, module: 'base' }]
          : [],
      toSource: async ({ declared }) =>
        declared
          ? undefined
          : {
              rewrite: {
                forms: [{ call: name, args: [] }],
                declares: new Map([['', { spec: {} }]]),
              },
              refusal: { verb: 'add' },
            },
    },
  });
}
