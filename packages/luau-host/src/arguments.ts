import { type Call, ITEMS, isTable, type ScriptValue } from '@niwa/kind';
import { type Diagnostic, NiwaError } from '@niwa/model';
import * as z from 'zod';
import { suggest } from './nearest.ts';
import { REPO_PATH_REMEDY, SELF } from './repo-paths.ts';
import { holdsStandIn } from './wire.ts';

type Issue = z.core.$ZodIssue;

const EXPECTED: Readonly<Record<string, string>> = {
  string: 'a string',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a table',
  record: 'a table',
};

function describe(value: unknown): string {
  if (value === undefined) return 'nil';
  if (typeof value === 'function') return 'a function';
  if (value instanceof Uint8Array) return 'a string that is not UTF-8';
  if (typeof value === 'string') {
    return `the string ${JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value)}`;
  }
  if (typeof value === 'number') return `the number ${value}`;
  if (typeof value === 'boolean') return String(value);
  if (Array.isArray(value)) return value.length === 0 ? 'an empty table' : 'a list';
  if (!isTable(value) || Object.keys(value).length > 0) return 'a table';
  return describe(value[ITEMS] ?? []);
}

/** Words an issue as what was expected. A schema's own message does the same, and comes first. */
const expectation: z.core.$ZodErrorMap = (issue) => {
  if (issue.code === 'invalid_type') return EXPECTED[issue.expected];
  if (issue.code === 'invalid_value') return issue.values.map((v) => `"${String(v)}"`).join(' or ');
  // The valid names can only be reached from here, so they travel as the message.
  if (issue.code === 'unrecognized_keys' && issue.inst instanceof z.ZodObject) {
    return Object.keys(issue.inst.shape).join(' ');
  }
  return undefined;
};

/** How many of a table's fields an alternative lacks. One that takes no table lacks them all. */
function strays(issues: readonly Issue[]): number {
  return issues.reduce((count, issue) => {
    if (issue.code === 'unrecognized_keys') return count + issue.keys.length;
    return issue.path.length > 0 ? count : Number.MAX_SAFE_INTEGER;
  }, 0);
}

/**
 * Of a union's alternatives, the one whose outer type fits has the complaints worth hearing. Of
 * several tables, it is the one that knows most of the fields.
 */
function flatten(issue: Issue): Issue[] {
  if (issue.code !== 'invalid_union') return [issue];
  const [fitting] = issue.errors
    .filter((issues) =>
      issues.every(({ code, path }) => code !== 'invalid_type' || path.length > 0),
    )
    .sort((a, b) => strays(a) - strays(b));
  if (!fitting) return [issue];
  return fitting.flatMap((inner) => flatten({ ...inner, path: [...issue.path, ...inner.path] }));
}

function explain(issue: Issue, call: string, position: number): Diagnostic[] {
  if (issue.code === 'unrecognized_keys') {
    return issue.keys.map((key) => ({
      message: `${call} has no field "${key}"`,
      remedy: suggest(key, issue.message.split(' ')),
      mark: key,
    }));
  }
  const name = issue.path.findLast((part) => typeof part === 'string');
  const whole = name === undefined ? `argument ${position}` : `"${name}"`;
  const last = issue.path.at(-1);
  const subject = typeof last === 'number' ? `item ${last + 1} of ${whole}` : whole;
  const typed = typeof issue.input === 'string' ? issue.input : undefined;
  const words = describe(issue.input);
  return [
    {
      message: `${call}: expected ${issue.message} for ${subject}, but got ${words}`,
      ...(typed !== undefined && { echo: { name: name ?? '', value: typed, words } }),
      mark: name ?? typed,
      ...(typed?.startsWith(SELF) && !issue.message.includes(SELF) && { remedy: REPO_PATH_REMEDY }),
      ...(issue.code === 'invalid_value' &&
        typed !== undefined && { remedy: suggest(typed, issue.values.map(String)) }),
    },
  ];
}

function check(schema: z.ZodType, argument: ScriptValue): z.ZodSafeParseResult<unknown> {
  const outcome = schema.safeParse(argument, { error: expectation, reportInput: true });
  if (outcome.success || typeof argument !== 'number') return outcome;
  // As everywhere in Lua, a number will do where a positional string is wanted.
  const asText = schema.safeParse(String(argument));
  return asText.success ? asText : outcome;
}

/** The named entries of each table that its call has taken for a plain list. */
export function unheededNames(args: readonly ScriptValue[], parsed: readonly unknown[]): string[] {
  return args.flatMap((argument, index) =>
    isTable(argument) && Array.isArray(parsed[index]) ? Object.keys(argument).sort() : [],
  );
}

/**
 * The arguments in the types that the call asks for, or every complaint about them at once. There is
 * none about what a failed call gave, as that failure has been told.
 */
export function parseArguments(call: Call, args: readonly ScriptValue[]): unknown[] {
  const diagnostics: Diagnostic[] = [];
  const parsed = call.parameters.map((schema, index) => {
    const { data, error } = check(schema, args[index]);
    const issues = error?.issues.flatMap(flatten) ?? [];
    // A misspelt field is also a missing one, and needs saying only once.
    const misspelt = issues.some(({ code }) => code === 'unrecognized_keys');
    for (const issue of issues) {
      if (misspelt && issue.code !== 'unrecognized_keys' && issue.input === undefined) continue;
      if (issue.code !== 'unrecognized_keys' && holdsStandIn(issue.input)) continue;
      diagnostics.push(...explain(issue, `niwa.${call.name}`, index + 1));
    }
    return data;
  });
  if (diagnostics.length > 0) throw new NiwaError('config', ...diagnostics);
  return parsed;
}
