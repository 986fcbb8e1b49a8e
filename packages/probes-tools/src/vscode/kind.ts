import {
  defineKind,
  type KindDefinition,
  type Member,
  type Surroundings,
  setKind,
} from '@niwa/kind';
import {
  type Attempt,
  groupBy,
  type Lookup,
  type Machine,
  type Observation,
  observed,
  problemOf,
} from '@niwa/model';
import * as z from 'zod';
import { extensionCall, form, NAME } from './call.ts';
import { EditorCli, noEditor } from './cli.ts';
import {
  EDITOR_NAMES,
  EDITORS,
  type EditorName,
  editorOf,
  findEditor,
  idOf,
  keyOf,
} from './editors.ts';
import { isMoved, usesUsualFolder } from './home.ts';
import { broughtAlong, hasLostFiles, shelfIn, usualFolder } from './shelf.ts';

const spec = z.object({});
type Spec = z.infer<typeof spec>;

interface Extension extends Member<Spec> {
  readonly fromFile?: boolean;
}

const normalise = (key: string): string => key.toLowerCase().replace(/^(code\/)+/, '');

/** By key, as the editor itself lists them. */
async function extensionsOf(machine: Machine, editor: EditorName): Promise<[string, Extension][]> {
  const cli = new EditorCli(machine, editor);
  const listed = await cli.list();
  const shelf = await cli.shelf(listed);
  const along = broughtAlong(machine, shelf);
  return Array.from(listed, ([id, version]) => {
    const fromFile = shelf.get(id)?.fromFile;
    const inactive = hasLostFiles(machine, shelf.get(id));
    return [
      keyOf(editor, id),
      { spec: {}, version, fromFile, inactive, unasked: fromFile || along.includes(id) },
    ];
  });
}

/** Asking takes about a second, so for a plan the usual folder's record will do, if it is the editor's and has them all. */
async function lookIn(
  machine: Machine,
  editor: EditorName,
  lookups: readonly Lookup[],
  fresh: boolean,
): Promise<(key: string) => Observation<Extension>> {
  if (!findEditor(machine, editor))
    return () => ({ status: 'unknown', problem: noEditor(editor), lacks: editor });
  try {
    const shelf = shelfIn(machine, usualFolder(machine, editor));
    const isWhole = (id: string): boolean => shelf.has(id) && !hasLostFiles(machine, shelf.get(id));
    const found = new Map<string, Extension>(
      !fresh && lookups.every(({ key }) => isWhole(idOf(key))) && usesUsualFolder(machine, editor)
        ? Array.from(shelf, ([id, { version, fromFile }]) => [
            keyOf(editor, id),
            { spec: {}, version, fromFile },
          ])
        : await extensionsOf(machine, editor),
    );
    return (key) => observed(found.get(key));
  } catch (error) {
    return () => ({ status: 'unknown', problem: problemOf(error) });
  }
}

/** Extensions of VS Code and of the editors that are made from it. */
export default function extensions({ machine }: Surroundings): KindDefinition {
  /** One that has never been opened has none, and need not be started. */
  const isInUse = (editor: EditorName): boolean =>
    (isMoved(machine, editor) || !!machine.files.follow(EDITORS[editor].folder(machine))) &&
    !!findEditor(machine, editor);

  async function inEachEditor(
    keys: readonly string[],
    change: (cli: EditorCli, ids: string[]) => Promise<Attempt>,
  ): Promise<Attempt> {
    const notes: string[] = [];
    for (const [editor, own] of groupBy(keys, editorOf)) {
      const attempt = await change(new EditorCli(machine, editor), own.map(idOf));
      if (attempt.status !== 'tried') return attempt;
      if (attempt.note) notes.push(attempt.note);
    }
    return { status: 'tried', note: notes.join('; ') || undefined };
  }

  const set = setKind<Spec, Extension>({
    name: NAME,
    spec,
    topic: 'Languages and editors',
    calls: [extensionCall],
    imports: () => import('./imports.ts'),
    identity: { normalise },
    module: 'dev',
    needs: { program: 'code', ...noEditor('code') },
    async list(keys) {
      const editors = keys ? [...new Set(keys.map(editorOf))] : EDITOR_NAMES.filter(isInUse);
      return new Map(
        (await Promise.all(editors.map((editor) => extensionsOf(machine, editor)))).flat(),
      );
    },
    add: (additions, tools) =>
      inEachEditor(
        additions.map(({ key }) => key),
        (cli, ids) => cli.installOrRepair(ids, tools),
      ),
    remove: (keys, tools) => inEachEditor(keys, (cli, ids) => cli.uninstall(ids, tools)),
    form,
  });

  return defineKind<Spec, Extension>({
    ...set,
    read: {
      ...set.read,
      // Each editor is there or missing by itself.
      async observe(lookups, { fresh }) {
        const answers = new Map<Lookup, Observation<Extension>>();
        await Promise.all(
          Array.from(
            groupBy(lookups, ({ key }) => editorOf(key)),
            async ([editor, own]) => {
              const look = await lookIn(machine, editor, own, fresh);
              for (const lookup of own) answers.set(lookup, look(lookup.key));
            },
          ),
        );
        return lookups.flatMap((lookup) => answers.get(lookup) ?? []);
      },
    },
    write: { ...set.write, removable: (_key, { fromFile }) => !fromFile },
    show: {
      describe: ({ version }: Extension) => ['installed', version].filter(Boolean).join(', '),
      summarise: ({ actual }) => (actual ? 'install it again, as its files are gone' : 'install'),
    },
    add: {
      word: 'vscode',
      rewrite: (text) => ({
        forms: [form(normalise(text))],
        declares: new Map([[normalise(text), { spec: {} }]]),
      }),
    },
  });
}
