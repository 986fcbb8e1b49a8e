import { randomUUID } from 'node:crypto';
import { ensureFolder, removeTree } from '@niwa/files';
import type { FlatFile } from '@niwa/luau-host';
import { type Diagnostic, lastLines, NiwaError } from '@niwa/model';
import type { App } from './app.ts';

export const ANALYZER = 'luau-analyze';
const ANALYZER_SECONDS = 120;

/** `file:line.column-line.column: Kind: message`, where the message may run over several lines. */
const REPORT = /^([\w-]+\.luau):(\d+)\.\d+-\d+\.\d+: (\w+): /;
/** A copy's name, as it appears inside a message. */
const COPY_NAME = /module-\d+\.luau/g;
/** niwa judges a `require` by running it, and lets a module return nothing. */
const NO_MISTAKE = /^Unknown require|Module does not return exactly 1 value/;
const OLD_SOLVER = 'read keyword is illegal here';

/**
 * The types with every field read-only. A checker otherwise refuses options that were first put in
 * a variable, in case niwa wrote to them.
 */
function readOnly(types: string): string {
  const open: string[] = [];
  return types.replace(/--.*|[{(})]|\w+: /g, (token) => {
    if ('{('.includes(token)) open.push(token);
    if ('})'.includes(token)) open.pop();
    return /^\w/.test(token) && open.at(-1) === '{' ? `read ${token}` : token;
  });
}

/** The errors in a report, at the lines of the real files. Lints are advice, and are left out. */
function errorsIn(report: string, copy: readonly FlatFile[]): Diagnostic[] {
  const originals = new Map(copy.map(({ name, original }) => [name, original]));
  const real = (name: string): string => originals.get(name) ?? name;
  return report.split(/^(?=.*\.luau:\d+\.\d+-)/m).flatMap((entry) => {
    const [head = '', name = '', line, kind] = REPORT.exec(entry) ?? [];
    if (!kind?.endsWith('Error')) return [];
    const message = entry.slice(head.length).replace(COPY_NAME, real).replace(/\s+/g, ' ').trim();
    return { message, location: { file: real(name), line: Number(line) } };
  });
}

async function runOn({ machine, writer }: App, copy: readonly FlatFile[]): Promise<Diagnostic[]> {
  const { files } = writer();
  const folder = `${machine.files.realPath(machine.paths.cache)}/analyze-${randomUUID()}`;
  ensureFolder(machine.files, files, folder, 0o700);
  try {
    for (const { name, text } of copy) files.create(`${folder}/${name}`, text, 0o600);
    // Under any other spelling, a module that is also required would be checked and reported twice.
    const modules = copy.flatMap(({ name, original }) => (original ? `${folder}/${name}` : []));
    const { code, failure, stdout, stderr } = await machine.query({
      program: ANALYZER,
      args: ['--formatter=gnu', ...modules],
      folder,
      seconds: ANALYZER_SECONDS,
    });
    const errors = errorsIn(stderr.replaceAll(`${folder}/`, ''), copy);
    if (!failure || (code === 1 && errors.length > 0)) return errors;
    throw new NiwaError('machine', {
      message: `the types could not be checked: ${failure}`,
      output: lastLines(stdout + stderr),
      remedy: `Update ${ANALYZER}, or take it off PATH to check without types.`,
    });
  } finally {
    removeTree(machine.files, files, folder);
  }
}

/** Returns whether the types were checked: the embedded Luau compiles, but has no type checker. */
export async function analyze(app: App): Promise<boolean> {
  if (!app.machine.findProgram(ANALYZER)) return false;
  const { flatCopy, types } = app.script;
  let errors = await runOn(app, flatCopy(readOnly(types())));
  if (errors.some(({ message }) => message === OLD_SOLVER))
    errors = await runOn(app, flatCopy(types()));
  const mistakes = errors.filter(({ message }) => !NO_MISTAKE.test(message));
  if (mistakes.length > 0) throw new NiwaError('config', ...mistakes);
  return true;
}
