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
  toValue,
} from '@niwa/kind';
import {
  apiValueName,
  isAbsent,
  isDict,
  isList,
  LIMITS,
  type Machine,
  mergeResults,
  problemOf,
  type Value,
} from '@niwa/model';
import * as z from 'zod';
import { keyOf, type Path, sharedFile } from '../shared/address.ts';
import type { Followed } from './follow.ts';
import type { Format } from './format.ts';
import { asGitValue, GIT_NAME } from './git-names.ts';
import { isSecret, type Spec, specFor } from './spec.ts';
import { inline } from './syntax.ts';
import { EMPTY_OBJECT, literal, literalIn, mapLeaves, NULL } from './values.ts';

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

/** A value as a line says it, as the file would hold it. */
async function held(format: Format, said: Value, name: string): Promise<Value> {
  const unfit = (why: string, remedy?: string): never =>
    refuse({ message: `${name}: ${why}`, remedy, mark: name });
  const parser = await format.load();
  return mapLeaves(said, (leaf) => {
    if (isSecret(leaf)) return leaf;
    if (apiValueName(leaf) === 'empty_object') return {};
    if (typeof leaf === 'number' && Number.isInteger(leaf) && !Number.isSafeInteger(leaf))
      return unfit('Luau rounds a number this large', 'Write it as a string, in niwa.literal.');
    if (isDict(leaf) && !['null', 'literal'].includes(apiValueName(leaf) ?? ''))
      return unfit(`niwa.${apiValueName(leaf)} cannot stand here`);
    try {
      inline(format.syntax, leaf);
      const text = literalIn(leaf);
      return text === undefined ? leaf : parser.literal(text);
    } catch (error) {
      return unfit(problemOf(error).message);
    }
  });
}

async function heldByGit(_format: Format, said: Value, name: string): Promise<Value> {
  const items = isList(said) ? said : [said];
  const isFit = (item: Value): boolean =>
    typeof item === 'object' ? isSecret(item) : !String(item).includes('\0');
  if (items.length > 0 && items.every(isFit)) return asGitValue(said);
  return refuse({
    message: `${name}: expected a string, a number, a boolean or a secret, or a list of them`,
    mark: name,
  });
}

interface Line {
  readonly file: string;
  readonly table: ScriptTable;
  readonly within?: Path;
  readonly follow?: boolean;
}

/** The call that declares a format's keys. */
export function keysCall(machine: Machine, format: Format, followed: Followed): Call<Spec> {
  const { kind, syntax, usualFile } = format;

  async function declare(scope: Scope<Spec>, line: Line, convert: typeof held): Promise<Reply> {
    const { table, within = [], follow } = line;
    const file = machine.abbreviate(line.file);
    if (follow) followed.add({ file, path: within }, scope.location);
    else if (Object.keys(table).length === 0)
      refuse({
        message: `niwa.${kind} is given no keys`,
        remedy: 'Give at least one, or { follow = true }.',
      });
    const results = [];
    for (const [name, written] of Object.entries(table)) {
      const value = isAbsent(written)
        ? undefined
        : await convert(format, toValue(written, name), name);
      const spec = specFor(value, format.fold && name);
      results.push(scope.declare({ kind, key: keyOf({ file, path: [...within, name] }), spec }));
    }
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
        declare(scope, { file, table, ...options }, held),
    });
  }
  return defineCall({
    name: kind,
    doc: `Keys of \`${usualFile}\`, or of another \`file\`, as in \`{ ["user.name"] = "Me" }\`. A list is a key with several values.`,
    parameters: () => ({
      values,
      options: z.strictObject({ file: sharedFile.optional(), follow }).optional(),
    }),
    invoke(scope, { values: table, options }) {
      const odd = Object.keys(table).find((name) => !GIT_NAME.test(name));
      if (odd !== undefined)
        refuse({
          message: `"${odd}" is not a name in git's config`,
          remedy: 'Write it with its section, as in ["user.email"].',
          mark: odd,
        });
      return declare(
        scope,
        { table, follow: options?.follow, file: options?.file ?? usualFile },
        heldByGit,
      );
    },
  });
}
