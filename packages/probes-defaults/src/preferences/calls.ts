import {
  asList,
  type Call,
  defineCall,
  type Fact,
  inLuau,
  keyValues,
  luauType,
  type Reply,
  refuse,
  type Scope,
  type ScriptValue,
  toReply,
  toValue,
} from '@niwa/kind';
import { ABSENT, isAbsent, LIMITS, type Machine, mergeResults, type Value } from '@niwa/model';
import { normaliseDomain } from '@niwa/plist';
import * as z from 'zod';
import { type Address, addressOf, keyOf, kindOf } from './address.ts';
import { APPS_KEY, FOLDERS_KEY, holdsTiles, isApp, tileOfItem } from './dock-apps.ts';
import type { DockList } from './dock-list.ts';
import { BY_HOST, isDomain, MACHINE_WIDE } from './domain.ts';
import { PROGRAM_NAME } from './restarts.ts';
import { claimFor, type Spec } from './spec.ts';
import { EFFECTS, SUGARS, type Sugar, VIEWS } from './sugar.ts';
import { stored } from './typed.ts';

export const DEFAULTS_TYPES = `-- \`niwa.absent\`: it must not be there.
export type Absent = { ["$niwa"]: "absent" }`;

/** A field of `niwa.dock` or `niwa.finder`, which may be left out or be `niwa.absent`. */
function setting<T extends Value>(schema: z.ZodType<T>): z.ZodOptional<z.ZodType<T | null>> {
  const orAbsent = z.preprocess((value) => (isAbsent(value) ? null : value), schema.nullable());
  return inLuau(`${luauType(schema)} | Absent`, orAbsent).optional();
}

const domain = z
  .string()
  .transform(normaliseDomain)
  .refine(isDomain, `a domain such as "com.apple.dock", or a path below ${MACHINE_WIDE}`);
const app = z.string().refine(isApp, 'a path such as "/Applications/Safari.app", or "spacer"');
const folder = z.string().refine(isApp, 'a path such as "~/Downloads", or "spacer"');

const entryName = z.string().regex(/^[^\0]+$/, 'a name');
const options = z.strictObject({
  restart: z.string().optional(),
  current_host: z.boolean().optional(),
  within: z
    .preprocess(asList, z.array(entryName).max(LIMITS.nesting, `at most ${LIMITS.nesting} names`))
    .optional(),
});

/** `null` is `niwa.absent`. */
type Setting = readonly [address: Address, value: Value | null];

function declareAll(
  scope: Scope<Spec>,
  settings: readonly Setting[],
  restart: string | undefined,
  items: Readonly<Record<string, DockList['items'] | null>> = {},
): Reply {
  const results = settings.map(([address, value]) =>
    scope.declare({
      kind: kindOf(address),
      key: keyOf(address),
      spec: { ...claimFor(value ?? undefined).spec, ...(restart && { restart }) },
      privileged: address.domain.startsWith(MACHINE_WIDE),
      ...(holdsTiles(address) && items[address.path[0]] && { items: items[address.path[0]] }),
    }),
  );
  return { result: mergeResults(results) };
}

function sugared(call: Sugar['call'], fields: Record<string, Value | null | undefined>): Setting[] {
  return [...SUGARS].flatMap(([key, sugar]) => {
    const value = sugar.call === call ? fields[sugar.field] : undefined;
    return value === undefined ? [] : [[addressOf({ kind: 'defaults', key }), value] as const];
  });
}

function settingOf(
  domain: string,
  within: readonly string[],
  name: string,
  written: ScriptValue,
): Setting {
  if (!entryName.safeParse(name).success) refuse({ message: 'a key is empty or holds a NUL' });
  const [key = name, ...inner] = [...within, name];
  const value = isAbsent(written) ? null : stored(toValue(written, name), name);
  return [{ domain, path: [key, ...inner] }, value];
}

export function defaultsCalls(machine: Machine): Call<Spec>[] {
  const view = z.enum(['list', 'icon', 'column', 'gallery']).transform((name) => VIEWS[name]);
  const tiles = (items: string[] | null | undefined, list: string): Value | null | undefined =>
    items ? items.map((item) => tileOfItem(machine, item, list)) : items;
  return [
    defineCall({
      name: 'defaults',
      doc: 'Keys in a domain, such as `"com.apple.dock"`, `"NSGlobalDomain"` or `"/Library/Preferences/…"`, each replaced whole; with `within`, entries of a dictionary.',
      parameters: () => ({ domain, values: keyValues, options: options.optional() }),
      invoke(scope, { domain: name, values: table, options = {} }) {
        const { restart, current_host: perHost, within = [] } = options;
        if (perHost && name.startsWith(MACHINE_WIDE)) {
          refuse({
            message: `a domain below ${MACHINE_WIDE} has no per-host keys`,
            mark: 'current_host',
          });
        }
        const domain = perHost ? BY_HOST + name : name;
        if (restart !== undefined && !PROGRAM_NAME.test(restart)) {
          scope.warn(`"${restart}" is not a program's name, so nothing will be restarted`);
        }
        const settings = Object.entries(table).map(([name, value]) =>
          settingOf(domain, within, name, value),
        );
        return declareAll(scope, settings, restart);
      },
    }),

    defineCall({
      name: 'dock',
      doc: 'Keys of `com.apple.dock`. `minimize_effect` is `"genie"`, `"scale"` or `"suck"`; `apps` and `folders` list paths, `"spacer"` and `"small-spacer"`.',
      parameters: () => ({
        options: z.strictObject({
          autohide: setting(z.boolean()),
          tilesize: setting(z.int()),
          apps: setting(z.preprocess(asList, z.array(app))),
          folders: setting(z.preprocess(asList, z.array(folder))),
          minimize_effect: setting(z.enum(EFFECTS)),
        }),
      }),
      invoke(scope, { options: { apps, folders, ...fields } }) {
        const settings = sugared('dock', {
          ...fields,
          apps: tiles(apps, APPS_KEY),
          folders: tiles(folders, FOLDERS_KEY),
        });
        return declareAll(scope, settings, 'Dock', { [APPS_KEY]: apps, [FOLDERS_KEY]: folders });
      },
    }),

    defineCall({
      name: 'finder',
      doc: 'Keys of `com.apple.finder`. `default_view` is `"list"`, `"icon"`, `"column"` or `"gallery"`.',
      parameters: () => ({
        options: z.strictObject({
          show_hidden: setting(z.boolean()),
          default_view: setting(view),
          path_in_title: setting(z.boolean()),
        }),
      }),
      invoke: (scope, { options }) => declareAll(scope, sugared('finder', options), 'Finder'),
    }),
  ];
}

export const defaultsFacts: readonly Fact[] = [
  {
    name: 'absent',
    type: 'Absent',
    doc: "In place of a value or of a file's options: it must not be there.",
    read: () => toReply(ABSENT),
  },
];
