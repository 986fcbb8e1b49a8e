import {
  asList,
  type Call,
  defineCall,
  ITEMS,
  isTable,
  type Machine,
  mergeResults,
  type Reply,
  refuse,
  type Scope,
  type ScriptTable,
  toValue,
  type Value,
} from '@niwa/model';
import * as z from 'zod';
import { APPS_KEY, SPACERS, tileFor } from './dock-apps.ts';
import { DOCK, FINDER, isDomain, keyOf, MACHINE_WIDE, normaliseDomain } from './domain.ts';
import { KIND } from './provider.ts';
import { PROGRAM_NAME } from './restarts.ts';

const VIEWS = { list: 'Nlsv', icon: 'icnv', column: 'clmv', gallery: 'glyv' } as const;

const domain = z
  .string()
  .transform(normaliseDomain)
  .refine(isDomain, `a domain such as "com.apple.dock", or a path below ${MACHINE_WIDE}`);
const values = z.custom<ScriptTable>(
  (table) => isTable(table) && Object.keys(table).length > 0 && !table[ITEMS]?.length,
  'a table of at least one key = value',
);
const app = z
  .string()
  .refine(
    (path) => /^~?\/[^\0]+$/.test(path) || SPACERS.includes(path),
    'a path such as "/Applications/Safari.app", or "spacer"',
  );

function declareAll(
  scope: Scope,
  domain: string,
  settings: readonly (readonly [name: string, value: Value | undefined])[],
  restart: string | undefined,
): Reply {
  const results = settings.flatMap(([name, value]) =>
    value === undefined
      ? []
      : scope.declare({
          kind: KIND,
          key: keyOf({ domain, name }),
          spec: { value, ...(restart && { restart }) },
          privileged: domain.startsWith(MACHINE_WIDE),
        }),
  );
  return { result: mergeResults(results) };
}

export function defaultsCalls(machine: Machine): Call[] {
  const appPath = (path: string): string =>
    (path.startsWith('~') ? machine.locate(path) : path).replace(/\/+$/, '');
  return [
    defineCall({
      name: 'defaults',
      parameters: [domain, values, z.strictObject({ restart: z.string().optional() }).optional()],
      invoke(scope, domain, table, { restart } = {}) {
        if (restart !== undefined && !PROGRAM_NAME.test(restart)) {
          scope.warn(`"${restart}" is not a program's name, so nothing will be restarted`);
        }
        const settings = Object.entries(table).map(([name, value]) => {
          if (!/^[^\0]+$/.test(name)) refuse({ message: 'a key is empty or holds a NUL' });
          return [name, toValue(value, name)] as const;
        });
        return declareAll(scope, domain, settings, restart);
      },
    }),

    defineCall({
      name: 'dock',
      parameters: [
        z.strictObject({
          autohide: z.boolean().optional(),
          tilesize: z.int().optional(),
          apps: z.preprocess(asList, z.array(app)).optional(),
          minimize_effect: z.enum(['genie', 'scale', 'suck']).optional(),
        }),
      ],
      invoke: (scope, dock) =>
        declareAll(
          scope,
          DOCK,
          [
            ['autohide', dock.autohide],
            ['tilesize', dock.tilesize],
            [APPS_KEY, dock.apps?.map(appPath).map(tileFor)],
            ['mineffect', dock.minimize_effect],
          ],
          'Dock',
        ),
    }),

    defineCall({
      name: 'finder',
      parameters: [
        z.strictObject({
          show_hidden: z.boolean().optional(),
          default_view: z.enum(['list', 'icon', 'column', 'gallery']).optional(),
          path_in_title: z.boolean().optional(),
        }),
      ],
      invoke: (scope, finder) =>
        declareAll(
          scope,
          FINDER,
          [
            ['AppleShowAllFiles', finder.show_hidden],
            ['FXPreferredViewStyle', finder.default_view && VIEWS[finder.default_view]],
            ['_FXShowPosixPathInTitle', finder.path_in_title],
          ],
          'Finder',
        ),
    }),
  ];
}
