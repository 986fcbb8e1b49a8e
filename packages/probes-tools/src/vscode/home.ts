// Whether an editor is known, without starting it, to keep its extensions in the usual folder.
import path from 'node:path';
import { readText } from '@niwa/files';
import type { Machine } from '@niwa/model';
import { type EditorName, findEditor } from './editors.ts';

const MOVED_BY = ['VSCODE_EXTENSIONS', 'VSCODE_PORTABLE', 'VSCODE_IPC_HOOK_CLI'];
/** An editor's own launcher is a short script that sets this variable. Any other program is a wrapper. */
const LAUNCHER = 'ELECTRON_RUN_AS_NODE';
const MOST_LAUNCHER_BYTES = 64 * 1024;

/** Portable mode is switched on by a folder beside a Mac's app, and elsewhere by `data` beside `bin`. */
function isPortable({ files }: Machine, launcher: string): boolean {
  const [, beside] = /^(.*)\/[^/]+\.app\/Contents\//.exec(launcher) ?? [];
  return beside === undefined
    ? !!files.follow(path.join(launcher, '../../data'))
    : files.list(beside).some(({ name }) => name.endsWith('-portable-data'));
}

/** Whether a variable or portable mode puts its extensions elsewhere. */
export function isMoved(machine: Machine, editor: EditorName): boolean {
  if (MOVED_BY.some((name) => machine.variable(name))) return true;
  const found = findEditor(machine, editor);
  return !!found && isPortable(machine, machine.files.realPath(found.file));
}

/** code-server never is, as its config file may name another folder. */
export function usesUsualFolder(machine: Machine, editor: EditorName): boolean {
  const { files } = machine;
  const file = findEditor(machine, editor)?.file;
  if (!file || isMoved(machine, editor) || (files.follow(file)?.size ?? 0) > MOST_LAUNCHER_BYTES)
    return false;
  const script = readText(files, file) ?? '';
  return script.includes(LAUNCHER) && !/extensions-dir|VSCODE_(EXTENSIONS|PORTABLE)/.test(script);
}
