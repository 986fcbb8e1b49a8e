import {
  apiValueName,
  asList,
  type Call,
  defineCall,
  type Fact,
  ITEMS,
  isDict,
  isList,
  isTable,
  type Machine,
  mergeResults,
  type Reply,
  refuse,
  type Scope,
  type ScriptTable,
  type ScriptValue,
  toValue,
  type Value,
} from '@niwa/model';
import * as z from 'zod';
import { isApp, tileFor } from './dock-apps.ts';
import { isDomain, keyOf, MACHINE_WIDE, normaliseDomain } from './domain.ts';
import { KIND } from './provider.ts';
import { PROGRAM_NAME } from './restarts.ts';
import { EFFECTS, SUGARS, type Sugar, VIEWS } from './sugar.ts';
import { ABSENT } from './to-source.ts';

export const DEFAULTS_TYPES = `-- \`niwa.absent\`: the key must not be there.
export type Absent = { ["$niwa"]: "absent" }`;

const isAbsent = (value: unknown): boolean => isDict(value) && apiValueName(value) === 'absent';

/** A field of `niwa.dock` or `niwa.finder`, which may be left out or be `niwa.absent`. */
function setting(schema: z.ZodType<Value>): z.ZodOptional<z.ZodType<Value | null>> {
  return z.preprocess((value) => (isAbsent(value) ? null : value), schema.nullable()).optional();
}

const domain = z
  .string()
  .transform(normaliseDomain)
  .refine(isDomain, `a domain such as "com.apple.dock", or a path below ${MACHINE_WIDE}`);
const values = z.custom<ScriptTable>(
  (table) => isTable(table) && Object.keys(table).length > 0 && !table[ITEMS]?.length,
  'a table of at least one key = value',
);
const app = z.string().refine(isApp, 'a path such as "/Applications/Safari.app", or "spacer"');

/** A key with its value; `null` for `niwa.absent`. */
type Setting = readonly [key: string, value: Value | null];

function declareAll(
  scope: Scope,
  settings: readonly Setting[],
  restart: string | undefined,
): Reply {
  const results = settings.map(([key, value]) =>
    scope.declare({
      kind: KIND,
      key,
      spec: { ...(value === null ? { absent: true } : { value }), ...(restart && { restart }) },
      privileged: key.startsWith(MACHINE_WIDE),
    }),
  );
  return { result: mergeResults(results) };
}

function sugared(call: Sugar['call'], fields: Record<string, Value | null | undefined>): Setting[] {
  return [...SUGARS].flatMap(([key, sugar]) => {
    const value = sugar.call === call ? fields[sugar.field] : undefined;
    return value === undefined ? [] : [[key, value] as const];
  });
}

function settingOf(domain: string, name: string, written: ScriptValue): Setting {
  if (!/^[^\0]+$/.test(name)) refuse({ message: 'a key is empty or holds a NUL' });
  const key = keyOf({ domain, name });
  if (isAbsent(written)) return [key, null];
  const value = toValue(written, name);
  const holdsHandle = (each: Value): boolean =>
    apiValueName(each) !== undefined ||
    ((isList(each) || isDict(each)) && Object.values(each).some(holdsHandle));
  if (holdsHandle(value)) {
    refuse({
      message: `${name} holds a secret, a template or niwa.absent, where only plain values fit`,
      mark: name,
    });
  }
  return [key, value];
}

export function defaultsCalls(machine: Machine): Call[] {
  const tile = app.transform((path) =>
    tileFor((path.startsWith('~') ? machine.locate(path) : path).replace(/\/+$/, '')),
  );
  const view = z.enum(['list', 'icon', 'column', 'gallery']).transform((name) => VIEWS[name]);
  return [
    defineCall({
      name: 'defaults',
      type: '(domain: string, values: { [string]: any }, options: { restart: string? }?) -> Result',
      doc: 'Keys in a preference domain. Each value replaces its key whole.',
      parameters: [domain, values, z.strictObject({ restart: z.string().optional() }).optional()],
      invoke(scope, domain, table, { restart } = {}) {
        if (restart !== undefined && !PROGRAM_NAME.test(restart)) {
          scope.warn(`"${restart}" is not a program's name, so nothing will be restarted`);
        }
        const settings = Object.entries(table).map(([name, value]) =>
          settingOf(domain, name, value),
        );
        return declareAll(scope, settings, restart);
      },
    }),

    defineCall({
      name: 'dock',
      type: `(options: {
    autohide: (boolean | Absent)?,
    tilesize: (number | Absent)?,
    apps: ({ string } | Absent)?,
    minimize_effect: ("genie" | "scale" | "suck" | Absent)?,
  }) -> Result`,
      doc: 'The Dock. `apps` lists paths, "spacer" and "small-spacer".',
      parameters: [
        z.strictObject({
          autohide: setting(z.boolean()),
          tilesize: setting(z.int()),
          apps: setting(z.preprocess(asList, z.array(tile))),
          minimize_effect: setting(z.enum(EFFECTS)),
        }),
      ],
      invoke: (scope, fields) => declareAll(scope, sugared('dock', fields), 'Dock'),
    }),

    defineCall({
      name: 'finder',
      type: `(options: {
    show_hidden: (boolean | Absent)?,
    default_view: ("list" | "icon" | "column" | "gallery" | Absent)?,
    path_in_title: (boolean | Absent)?,
  }) -> Result`,
      doc: 'The Finder.',
      parameters: [
        z.strictObject({
          show_hidden: setting(z.boolean()),
          default_view: setting(view),
          path_in_title: setting(z.boolean()),
        }),
      ],
      invoke: (scope, fields) => declareAll(scope, sugared('finder', fields), 'Finder'),
    }),
  ];
}

export const defaultsFacts: readonly Fact[] = [
  {
    name: 'absent',
    type: 'Absent',
    doc: "As a preference's value: the key must not be there.",
    read: () => ({ table: ABSENT }),
  },
];
