import path from 'node:path';
import { type Machine, NiwaError, problemOf } from '@niwa/model';
import { split } from 'shlex';
import type { Workspace } from './workspace.ts';

type Jump = (file: string, line: number) => string[];

const suffixed: Jump = (file, line) => [file.includes(':') ? file : `${file}:${line}`];

/** How each editor is told a line. Any other would take the line for a second file. */
const JUMPS: readonly (readonly [program: RegExp, jump: Jump])[] = [
  [
    /^(n?vi|[gmn]?vim|nano|pico|emacs(client)?|mg|joe|kak|micro|bbedit)$/,
    (file, line) => [`+${line}`, file],
  ],
  [/^(code(-insiders)?|codium|cursor)$/, (file, line) => ['--goto', ...suffixed(file, line)]],
  [/^(subl|zed|hx|helix)$/, suffixed],
  [/^(mate|xed|idea)$/, (file, line) => ['--line', `${line}`, file]],
];

/** The program and its arguments. They are split as a shell would, but no shell sees them. */
export function chosenEditor(machine: Machine): string[] | undefined {
  const name = ['VISUAL', 'EDITOR'].find((each) => machine.variable(each)?.trim());
  if (!name) return undefined;
  try {
    return split(machine.variable(name) ?? '');
  } catch (error) {
    throw new NiwaError('usage', {
      message: `${name} cannot be read as a command: ${problemOf(error).message}`,
      remedy: 'Close its quotes.',
    });
  }
}

/** Waits for the person's editor to end, and says how it failed, if it did. `file` is absolute. */
export async function runEditor(
  workspace: Workspace,
  file: string,
  line?: number,
): Promise<string | undefined> {
  const [program = 'vi', ...args] = chosenEditor(workspace.machine) ?? [];
  const [, jump] = JUMPS.find(([known]) => known.test(path.basename(program))) ?? [];
  const { failure } = await workspace.writer().run({
    program,
    args: [...args, ...(jump && line ? jump(file, line) : [file])],
    // Ending an editor would lose what it has not saved.
    seconds: Number.POSITIVE_INFINITY,
    foreground: true,
  });
  return failure;
}
