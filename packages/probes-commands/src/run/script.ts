import { refuse } from '@niwa/kind';
import { below, type Declaration, LIMITS, type Machine } from '@niwa/model';
import * as z from 'zod';
import { commandLine } from '../shell/command.ts';

export const SELF = '@self/';

/** A first line that the kernel would not take for the name of an interpreter. */
const SPOILT_SHEBANG = /^(\uFEFF#!|#![^\n]*\r)/;

export const scriptPath: z.ZodType<string> = z
  .string()
  .regex(/^@self(\/(?!\.\.?(\/|$))[^/\0]+)+$/, 'a path from "@self/" with no "." or ".."');

export function inRepo({ paths }: Machine, path: string): string {
  return `${paths.config}/${path.slice(SELF.length)}`;
}

/** Empty for a program too large to be a script. */
export function scriptText({ files }: Machine, file: string): string {
  const isSmall = (files.follow(file)?.size ?? 0) <= LIMITS.scriptFileBytes;
  return isSmall ? Buffer.from(files.read(file)).toString() : '';
}

/** What a declaration says of a script in the repo. Refuses one that could not be run. */
export function declaredScript(
  machine: Machine,
  script: string,
  args: readonly string[],
): Pick<Declaration, 'key' | 'source' | 'bytes'> {
  const { files, paths } = machine;
  const file = inRepo(machine, script);
  const fault = (what: string, remedy: string): never =>
    refuse({ message: `${script} ${what}`, remedy, mark: script });

  const stat =
    files.follow(file) ??
    fault(
      'does not exist in the config repo',
      `Create ${file}, or correct the path. Its arguments go in "args".`,
    );
  if (below(files.realPath(paths.config), files.realPath(file)) === undefined) {
    fault('is a link that leads out of the config repo', 'Move the script into the repo.');
  }
  if (stat.type !== 'file') fault('is not a file', 'Name the script itself.');
  if (!(stat.mode & 0o100)) {
    fault('is not executable', `Run \`${commandLine(['chmod', '+x', file])}\`.`);
  }
  if (SPOILT_SHEBANG.test(scriptText(machine, file))) {
    fault('has a BOM or CRLF line ends, which keep it from running', 'Save it with LF and no BOM.');
  }
  return {
    key: commandLine([script, ...args]),
    source: script.slice(SELF.length),
    bytes: files.digest(file),
  };
}
