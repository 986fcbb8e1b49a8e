import { defineCall, defineKind, type KindDefinition } from '@niwa/kind';
import { lazyResult, observed, type Run } from '@niwa/model';
import * as z from 'zod';
import { aFunction } from '../shell/a-function.ts';
import { runBody } from './bodies.ts';

/** The marker of a body that has run. Its acknowledgement is all there is of it, so that is never obsolete. */
export default function once(): KindDefinition {
  const used = new WeakMap<Run, Set<string>>();
  return defineKind({
    name: 'once',
    topic: 'Commands',
    momentary: true,
    spec: z.object({}),
    calls: [
      defineCall({
        name: 'once',
        doc: 'Runs the body on this machine until all of it has succeeded once, and never after.',
        parameters: () => ({ name: z.string().min(1, 'a name'), body: aFunction('() -> ...any') }),
        async invoke(scope, { name: key, body }) {
          const { run } = scope;
          const names = used.get(run) ?? new Set<string>();
          if (names.has(key))
            scope.warn(
              `niwa.once has the name "${key}" twice: when one body has run, the other never will`,
            );
          used.set(run, names.add(key));
          const done = run.isAcknowledged(`once:${key}`) || (await runBody(run, body));
          const notYet = lazyResult(async () => ({ changed: false, present: false, failed: true }));
          return { result: done ? scope.declare({ kind: 'once', key, spec: {} }) : notYet };
        },
      }),
    ],
    read: {
      observe: async (lookups) =>
        lookups.map(({ declared, acknowledged }) =>
          declared
            ? observed(acknowledged && { spec: {} })
            : { status: 'skipped', problem: { message: 'it has run' } },
        ),
      holds: () => true,
    },
    write: { rehearses: true, apply: async () => undefined },
    show: { describe: () => 'done', summarise: () => 'mark it as done' },
  });
}
