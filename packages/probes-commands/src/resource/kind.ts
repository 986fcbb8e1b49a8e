import { type ApiPart, defineCall, type Surroundings } from '@niwa/kind';
import * as z from 'zod';
import { checkedDefinition, checkedKind } from './checked.ts';
import { valuedDefinition, valuedKind } from './valued.ts';

const TYPES = `-- Runs a list as a program and its arguments, or a string with the shell. In \`read\` and \`check\`
-- any status comes back; elsewhere one that is not 0 fails the step.
export type Handle = { exec: (command: string | { any }) -> { stdout: string, code: number } }`;

/** `niwa.resource`, with which a config defines kinds of its own. */
export default function resource({ machine }: Surroundings): ApiPart {
  const call = defineCall({
    name: 'resource',
    doc: 'Defines a kind, by `{ read, write, privileged? }` or `{ check, apply, reverse, describe, privileged? }`, and returns the function that declares one. `read` and `check` run during plan too.',
    parameters: () => ({
      kind: z
        .string()
        .regex(/^[a-z0-9_]([a-z0-9._]*[a-z0-9_])?$/, 'a name such as "editor.plugin"'),
      definition: z.union([checkedDefinition, valuedDefinition], 'a table'),
    }),
    returns: '(keyOrSpec: any, value: any) -> Result',
    invoke(scope, { kind, definition }) {
      const own =
        'read' in definition
          ? valuedKind(machine, scope, kind, definition)
          : checkedKind(machine, scope, kind, definition);
      const declareHere = scope.define(own.kind);

      return {
        async native(...args) {
          const declare = declareHere();
          const { privileged } = definition;
          return { result: declare({ kind, ...(await own.declaration(args)), privileged }) };
        },
      };
    },
  });
  return { topic: 'Commands', calls: [call], types: TYPES };
}
