import {
  defineCall,
  defineKind,
  type KindDefinition,
  type Member,
  type Surroundings,
  setKind,
} from '@niwa/kind';
import { type Attempt, type Dict, type Form, foldName, NiwaError, type Tools } from '@niwa/model';
import * as z from 'zod';
import { normalPath, path } from '../administrator/path.ts';
import { change, loginItems } from './system-events.ts';

const NAME = 'login_item';

const call = defineCall({
  name: NAME,
  doc: 'An app that opens when you log in, by its path.',
  parameters: () => ({ app: path }),
  invoke: (scope, { app }) => ({ result: scope.declare({ kind: NAME, key: app, spec: {} }) }),
});

const form = (key: string): Form => ({ call: NAME, args: [key] });

export default function loginItem({ machine }: Surroundings): KindDefinition {
  const { files, locate, abbreviate } = machine;
  /** System Events follows links, and may spell a path in another way than it was given. */
  const placeOf = (path: string): string => foldName(files.realPath(path));

  async function list(keys?: readonly string[]): Promise<Map<string, Member<Dict>>> {
    const paths = await loginItems(machine);
    const places = new Set(paths.map(placeOf));
    const there = keys?.filter((key) => places.has(placeOf(locate(key)))) ?? paths.map(abbreviate);
    return new Map(there.map((key) => [key, { spec: {} }]));
  }

  async function add(key: string, { writer }: Tools): Promise<Attempt> {
    // System Events would make an item that opens nothing.
    if (files.follow(locate(key))) return change(writer, 'add', locate(key));
    const problem = { message: `${key} is not there`, remedy: 'Declare its cask above this line.' };
    return { status: 'failed', problem, untouched: true, alone: true };
  }

  async function remove(key: string, { writer }: Tools): Promise<Attempt> {
    const listed = (await loginItems(machine)).find(
      (each) => placeOf(each) === placeOf(locate(key)),
    );
    return change(writer, 'remove', listed ?? locate(key));
  }

  const base = setKind<Dict>({
    name: NAME,
    platforms: ['darwin'],
    topic: 'The desktop',
    calls: [call],
    imports: () => import('./imports.ts'),
    spec: z.object({}),
    dialog: {
      on: 'read',
      notice: 'For login items, macOS may ask whether your terminal may control System Events.',
    },
    identity: {
      normalise: (key) => normalPath(machine, key),
      occupies: (key) => ({
        at: `${NAME}:${encodeURIComponent(placeOf(locate(key)))}`,
        aliased: true,
      }),
    },
    needs: { program: 'osascript', message: 'osascript is not on PATH' },
    batchSize: 1,
    list,
    add: ([first], tools) => add(first?.key ?? '', tools),
    remove: ([key = ''], tools) => remove(key, tools),
    form,
    describe: () => 'opens at login',
  });

  return defineKind<Dict>({
    ...base,
    pull: {
      ...base.pull,
      newcomers: async () => Array.from(await list(), ([key, actual]) => ({ key, actual })),
    },
    add: {
      word: NAME,
      rewrite(text) {
        if (!path.safeParse(text).success) {
          const remedy = 'Write it whole, as in /Applications/Rectangle.app.';
          throw new NiwaError('usage', { message: `"${text}" is not an app's path`, remedy });
        }
        const key = normalPath(machine, text);
        return { forms: [form(key)], declares: new Map([[key, { spec: {} }]]) };
      },
    },
  });
}
