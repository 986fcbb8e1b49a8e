import {
  asList,
  type Call,
  defineCall,
  type Fact,
  ITEMS,
  inLuau,
  isTable,
  type Reply,
  refuse,
  type Scope,
  type ScriptTable,
  toReply,
} from '@niwa/kind';
import { LIMITS, type Machine, mergeResults } from '@niwa/model';
import * as z from 'zod';
import { keyOf, sharedFile } from '../shared/address.ts';
import { inLineup, lineupFor } from '../shared/lineup.ts';
import { unmarkedBare } from './bare-names.ts';
import { gitDialect, type KeysLine, nestedDialect } from './dialects.ts';
import type { Followed } from './follow.ts';
import type { Format } from './format.ts';
import { globalGitConfig } from './git-global.ts';
import { type Spec, specFor } from './spec.ts';
import { EMPTY_OBJECT, literal, NULL } from './values.ts';

export const KEYS_TYPES = `-- A value of a JSON, TOML or YAML file that Luau has no plain way to write.
export type Literal = { ["$niwa"]: string }`;

export const keysFacts: readonly Fact[] = [
  { name: 'null', type: 'Literal', doc: 'The `null` of JSON and YAML.', read: () => toReply(NULL) },
  {
    name: 'empty_object',
    type: 'Literal',
    doc: 'A table with no keys. `{}` is an empty list.',
    read: () => toReply(EMPTY_OBJECT),
  },
];

export const literalCall: Call<Spec> = defineCall({
  name: 'literal',
  doc: 'Any other value, in the syntax of its file: `"9007199254740993"`, `"1.0"`, `"2030-01-31"`.',
  parameters: () => ({ text: z.string() }),
  returns: 'Literal',
  invoke: (_scope, { text }) => toReply(literal(text)),
});

const values = inLuau(
  '{ [string]: any }',
  z.custom<ScriptTable>(
    (table) => isTable(table) && !table[ITEMS]?.length,
    'a table of key = value',
  ),
);
const within = z.preprocess(
  asList,
  z.array(z.string()).max(LIMITS.nesting, `at most ${LIMITS.nesting} names`),
);

/** The call that declares a format's keys. */
export function keysCall(machine: Machine, format: Format, followed: Followed): Call<Spec> {
  const { kind, syntax, usualFile } = format;
  const { family, keysOf } = (usualFile === undefined ? nestedDialect : gitDialect)(format);

  async function declare(scope: Scope<Spec>, line: KeysLine): Promise<Reply> {
    const { table, within = [], follow } = line;
    const file = machine.abbreviate(line.file);
    const lineup = lineupFor(scope.run, family, file);
    const inside = format.hasBareNames
      ? within.map((name) => unmarkedBare(name, new Set()))
      : within;
    if (follow) followed.add({ file, path: inside }, scope.location, lineup);
    else if (Object.keys(table).length === 0)
      refuse({
        message: `niwa.${kind} is given no keys`,
        remedy: 'Give at least one, or { follow = true }.',
      });
    const results = (await keysOf({ ...line, file }, lineup)).map(({ path, value, ...spelling }) =>
      scope.declare({
        kind,
        key: keyOf({ file, path }),
        spec: { ...specFor(format, value), ...spelling },
        ...inLineup(lineup),
      }),
    );
    return { result: mergeResults(results) };
  }

  const follow = z.boolean().optional();
  if (usualFile === undefined) {
    return defineCall({
      name: kind,
      doc: `Keys of a ${syntax.title} file, each replaced whole. With \`within\`, those of a table inside it.`,
      parameters: () => ({
        file: sharedFile,
        values,
        options: z.strictObject({ within: within.optional(), follow }).optional(),
      }),
      invoke: (scope, { file, values: table, options }) =>
        declare(scope, { file, table, ...options }),
    });
  }
  const impliedFile = globalGitConfig(machine, usualFile);
  return defineCall({
    name: kind,
    doc: `Keys of \`${usualFile}\`, or of another \`file\`, as in \`{ ["user.name"] = "Me" }\`. A list is a key with several values.`,
    parameters: () => ({
      values,
      options: z.strictObject({ file: sharedFile.optional(), follow }).optional(),
    }),
    invoke: (scope, { values: table, options }) =>
      declare(scope, {
        table,
        follow: options?.follow,
        file: options?.file ?? impliedFile(scope.run),
      }),
  });
}
