import { outputOf } from '@niwa/kind';
import {
  type Attempt,
  type Command,
  lastLines,
  type Machine,
  NiwaError,
  type Problem,
  parentOf,
  type Tools,
} from '@niwa/model';
import { EDITORS, type EditorName, findEditor } from './editors.ts';
import { usesUsualFolder } from './home.ts';
import { hasLostFiles, membersOf, type Shelved, shelfIn, usualFolder } from './shelf.ts';

const SECONDS = 30 * 60;

export function noEditor(editor: EditorName): Problem {
  return {
    message: `${editor} is not on PATH`,
    remedy: `Declare ${EDITORS[editor].line} above it.`,
  };
}

/** One editor's command line. */
export class EditorCli {
  readonly #machine: Machine;
  readonly #editor: EditorName;

  constructor(machine: Machine, editor: EditorName) {
    this.#machine = machine;
    this.#editor = editor;
  }

  /** Each version by its id. An id's letter case varies, and other lines come between. */
  async list(): Promise<Map<string, string>> {
    const command = this.#command(['--list-extensions', '--show-versions']);
    const printed = await outputOf(this.#machine, { ...command, seconds: 120 });
    const rows = printed.matchAll(/^([\w-]+\.[\w.-]+)@(\S+)$/gm);
    return new Map(Array.from(rows, ([, id = '', version = '']) => [id.toLowerCase(), version]));
  }

  /** The editor's own record of what `list` gave, from wherever it keeps them. */
  async shelf(listed: ReadonlyMap<string, string>): Promise<Map<string, Shelved>> {
    const machine = this.#machine;
    if (usesUsualFolder(machine, this.#editor))
      return shelfIn(machine, usualFolder(machine, this.#editor));
    const [id] = listed.keys();
    if (!id) return new Map();
    const { stdout } = await machine.query({
      ...this.#command(['--locate-extension', id]),
      seconds: 120,
    });
    const folder = stdout.split('\n').find((line) => line.startsWith('/'));
    return folder ? shelfIn(machine, parentOf(folder.trimEnd())) : new Map();
  }

  /** Never at a version, as the editor would then stop updating it. */
  install(ids: readonly string[], tools: Tools): Promise<Attempt> {
    return this.#change('--install-extension', ids, tools);
  }

  /** The editor installs nothing that it lists, so one that has lost its files is uninstalled first. */
  async installOrRepair(ids: readonly string[], tools: Tools): Promise<Attempt> {
    const shelf = await this.shelf(await this.list());
    const broken = ids.filter((id) => hasLostFiles(this.#machine, shelf.get(id)));
    const own = broken.find((id) => shelf.get(id)?.fromFile);
    if (own) {
      const problem = {
        message: `${own} has lost its files, and came from a .vsix`,
        remedy: 'Install it from there again.',
      };
      return { status: 'failed', problem, untouched: true };
    }
    const cleared = broken.length > 0 ? await this.uninstall(broken, tools) : undefined;
    return cleared?.status === 'failed' ? cleared : this.install(ids, tools);
  }

  /** The editor takes a pack's members with it, whoever installed them, so they are put back. */
  async uninstall(ids: readonly string[], tools: Tools): Promise<Attempt> {
    const listed = await this.list();
    const [before, shelf] = [[...listed.keys()], await this.shelf(listed)];
    const own = membersOf(this.#machine, shelf, ids).find((id) => shelf.get(id)?.fromFile);
    if (own) {
      const problem = {
        message: `${own} would go with it, and came from a file that undo could not bring back`,
        remedy: `Uninstall it in ${this.#editor}.`,
      };
      return { status: 'failed', problem, untouched: true };
    }
    // It fails at one that is gone already, as it may be after a batch that failed halfway.
    const attempt = await this.#change(
      '--uninstall-extension',
      ids.filter((id) => before.includes(id)),
      tools,
    );
    const after = await this.list();
    const taken = before.filter((id) => !after.has(id) && !ids.includes(id));
    const { status } = await this.install(taken, tools);
    if (status === 'tried' || attempt.status !== 'tried') return attempt;
    return { status: 'tried', note: `${taken.join(', ')} went with it, and could not be put back` };
  }

  async #change(flag: string, ids: readonly string[], { writer, signal }: Tools): Promise<Attempt> {
    if (ids.length === 0) return { status: 'tried' };
    const command = this.#command(ids.flatMap((id) => [flag, id]));
    const { failure, stdout, stderr } = await writer.run({ ...command, signal });
    if (!failure) return { status: 'tried' };
    // The cause is on either stream, and may be followed by a stack.
    const output = lastLines(`${stdout}\n${stderr}`.replace(/^(\s+at |\[\d{4}-).*\n?/gm, ''));
    return { status: 'failed', problem: { message: failure, output } };
  }

  #command(args: readonly string[]): Command {
    const found = findEditor(this.#machine, this.#editor);
    if (!found) throw new NiwaError('machine', noEditor(this.#editor));
    return { program: found.program, env: found.env, args, seconds: SECONDS };
  }
}
