import { type Importer, type Line, parseOptions, type Translator } from '@niwa/kind/importing';
import { form } from './call.ts';
import { EDITOR_NAMES, type EditorName, keyOf } from './editors.ts';

const INSTALL = '--install-extension';

const lineFor = (editor: EditorName, id: string): Line => ({
  topic: 'dev',
  form: form(keyOf(editor, id)),
});

const commandOf =
  (editor: EditorName): Translator =>
  ({ args }) =>
    args.some((arg) => arg.startsWith(INSTALL))
      ? parseOptions(
          args.map((arg) => arg.replace(`${INSTALL}=`, '')),
          { idle: `${INSTALL} --force` },
        ).words.map((id) => lineFor(editor, id))
      : undefined;

export default (): Importer => ({
  commands: Object.fromEntries(EDITOR_NAMES.map((editor) => [editor, commandOf(editor)])),
  entries: { vscode: { read: ({ name }) => ({ lines: [lineFor('code', name)] }) } },
});
