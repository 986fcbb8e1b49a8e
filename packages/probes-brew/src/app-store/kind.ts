import {
  type Adder,
  defineCall,
  defineKind,
  type KindDefinition,
  type Surroundings,
  setKind,
} from '@niwa/kind';
import {
  type Actual,
  type Form,
  type LazyResult,
  type Machine,
  mergeResults,
  NiwaError,
} from '@niwa/model';
import * as z from 'zod';
import { install, listApps, mas, type Spec, spec, unlisted } from './mas.ts';
import { appUpgrades } from './upgrade.ts';

const NAME = 'mas';

const call = defineCall({
  name: 'mas.app',
  doc: 'Apps from the App Store, through `mas`, each by its id: `{ Xcode = 497799835 }`.',
  parameters: () => ({
    apps: z
      .record(z.string(), z.int().positive('an id above 0'))
      .refine((apps) => Object.keys(apps).length > 0, 'a table of at least one name = id'),
    options: z.strictObject({ optional: z.boolean().optional() }).optional(),
  }),
  invoke(scope, { apps, options: { optional } = {} }) {
    const declare = ([name, id]: [string, number]): LazyResult =>
      scope.declare({ kind: NAME, key: String(id), spec: { name }, privileged: true, optional });
    return { result: mergeResults(Object.entries(apps).map(declare)) };
  },
});

function form(id: string, { name = `App ${id}` }: Spec = {}): Form {
  return { call: call.name, args: [], fields: { [name]: Number(id) }, shared: true };
}

/** It takes a name before the id, and otherwise asks mas for one. */
function adder(machine: Machine): Adder {
  return {
    word: NAME,
    async rewrite(text) {
      const [, given, id] = /^(?:(.+)=)?([1-9]\d{0,14})$/.exec(text) ?? [];
      if (!id) {
        throw new NiwaError('usage', {
          message: `"${text}" is not an App Store id`,
          remedy: 'Write 497799835, or Xcode=497799835.',
        });
      }
      const listed = given ? undefined : await listApps(machine).catch(() => undefined);
      const spec = given ? { name: given } : (listed?.get(id)?.spec ?? {});
      return { forms: [form(id, spec)], declares: new Map([[id, { spec }]]) };
    },
  };
}

/** Apps from the App Store, by id. */
export default function appStore({ machine }: Surroundings): KindDefinition {
  let listed: ReadonlyMap<string, Actual<Spec>> | undefined;
  const apps = setKind<Spec>({
    name: NAME,
    platforms: ['darwin'],
    spec,
    topic: 'Homebrew',
    imports: () => import('./imports.ts'),
    calls: [call],
    needs: {
      program: 'mas',
      message: 'mas is not installed',
      remedy: 'Declare niwa.brew.formula "mas" above it.',
    },
    module: 'apps',
    upgrade: appUpgrades(machine),
    batchSize: 1,
    mayPrompt: true,
    async list() {
      listed = await listApps(machine);
      return listed;
    },
    unlisted: (lookup) => unlisted(machine, lookup, listed),
    add: (additions, tools) =>
      install(
        tools,
        additions.map(({ key }) => key),
      ),
    remove: (ids, tools) => mas(tools, 'uninstall', ...ids),
    form,
    describe: ({ spec }) => spec.name ?? 'installed',
  });
  return defineKind({ ...apps, add: adder(machine) });
}
