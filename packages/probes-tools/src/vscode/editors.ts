import type { Machine } from '@niwa/model';
import { type FoundProgram, findTool } from '../programs/find.ts';

interface Editor {
  /** Its folder of extensions is in this one, in the home folder or the data folder. */
  folder(machine: Machine): string;
  /** Its app on a Mac, which has its program inside. */
  readonly app?: string;
  /** The line that installs it. */
  readonly line: string;
}

const desktop = (folder: string, app: string, cask: string): Editor => ({
  folder: ({ paths }) => `${paths.home}/${folder}`,
  app,
  line: `niwa.brew.cask "${cask}"`,
});

/** By program. */
export const EDITORS = {
  code: desktop('.vscode', 'Visual Studio Code', 'visual-studio-code'),
  cursor: desktop('.cursor', 'Cursor', 'cursor'),
  codium: desktop('.vscode-oss', 'VSCodium', 'vscodium'),
  'code-insiders': desktop(
    '.vscode-insiders',
    'Visual Studio Code - Insiders',
    'visual-studio-code@insiders',
  ),
  'code-server': {
    folder: ({ paths }) => `${paths.data}/code-server`,
    line: 'niwa.brew.formula "code-server"',
  },
} satisfies Record<string, Editor>;

export type EditorName = keyof typeof EDITORS;
export const EDITOR_NAMES = Object.keys(EDITORS) as EditorName[];

export function findEditor(machine: Machine, editor: EditorName): FoundProgram | undefined {
  const { app }: Editor = EDITORS[editor];
  const inApp = (app ? ['/Applications', '~/Applications'] : []).map((folder) =>
    machine.locate(`${folder}/${app}.app/Contents/Resources/app/bin`),
  );
  const found = findTool(machine, editor, inApp);
  if (found) return found;
  // Inside the Insiders app the program is `code`. Only Homebrew's link to it has the longer name.
  const file = inApp.map((folder) => `${folder}/code`).find((each) => machine.findProgram(each));
  return file === undefined ? undefined : { program: file, file };
}

/** An extension of VS Code itself goes by its id, and any other as `cursor/publisher.name`. */
export function keyOf(editor: EditorName, id: string): string {
  return editor === 'code' ? id : `${editor}/${id}`;
}

export function editorOf(key: string): EditorName {
  return EDITOR_NAMES.find((editor) => key.startsWith(`${editor}/`)) ?? 'code';
}

export function idOf(key: string): string {
  return editorOf(key) === 'code' ? key : key.slice(key.indexOf('/') + 1);
}
