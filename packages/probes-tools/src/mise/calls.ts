import { type Adder, type Call, defineCall } from '@niwa/kind';
import { mergeResults, type Rewrite } from '@niwa/model';
import * as z from 'zod';
import { normaliseTool } from './installs.ts';
import { type Spec, splitRequest } from './spec.ts';

export const TOOL = 'mise';

const WORD = /^[^\s\0-][^\s\0]*$/;

export const toolCall: Call<Spec> = defineCall({
  name: 'mise.tool',
  doc: 'Tools that are installed and active in the global config of mise, as in `{ node = "22" }`. Each is at the version that niwa.lock pins.',
  parameters: () => ({
    tools: z
      .record(z.string(), z.string().regex(WORD, 'a version such as "22" or "latest"'))
      .refine(
        (table) =>
          Object.keys(table).length > 0 && Object.keys(table).every((name) => WORD.test(name)),
        'a table of at least one tool = "version"',
      ),
  }),
  invoke: (scope, { tools }) => ({
    result: mergeResults(
      Object.entries(tools).map(([key, version]) =>
        scope.declare({ kind: TOOL, key, spec: { version } }),
      ),
    ),
  }),
});

export function toolRewrite(tool: string, version: string): Rewrite {
  const key = normaliseTool(tool);
  const forms = [{ call: 'mise.tool', args: [], fields: { [key]: version }, shared: true }];
  return { forms, declares: new Map([[key, { spec: { version } }]]) };
}

export const toolAdder: Adder = {
  word: 'mise',
  rewrite: (name) => toolRewrite(...splitRequest(name)),
};
