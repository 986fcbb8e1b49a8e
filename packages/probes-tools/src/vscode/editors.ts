import type { Command, Machine } from '@niwa/model';
import { findTool } from '../programs/find.ts';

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

export function findEditor(
  machine: Machine,
  editor: EditorName,
): Pick<Command, 'program' | 'env'> | undefined {
  const { app }: Editor = EDITORS[editor];
  const inApp = app ? [machine.locate(`/Applications/${app}.app/Contents/Resources/app/bin`)] : [];
  return findTool(machine, editor, inApp);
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
