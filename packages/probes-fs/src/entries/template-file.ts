import { isUtf8 } from 'node:buffer';
import { ITEMS, refuse, type ScriptTable } from '@niwa/kind';
import { type Machine, megabytes, NiwaError } from '@niwa/model';
import { FILE_SYNTAX, lineAt, mistakesIn, NAME } from '../template/syntax.ts';
import { isExecutable, resolvePath } from './entry.ts';
import { Placeholders } from './placeholders.ts';
import { valuesIn } from './recipe.ts';
import { inRepo, statSource } from './sources.ts';
import type { Placeholder, Recipe } from './spec.ts';

/** The journal keeps a template's text, as the base of a later merge. */
const MOST_BYTES = 1024 * 1024;
const MOST_MISTAKES = 20;

export interface TemplateText {
  readonly text: string;
  readonly executable: boolean;
  readonly placeholder?: Placeholder;
}

/** Reads the template at a `@self/` path. */
export function readTemplate(machine: Machine, file: string): TemplateText {
  const unfit = (what: string, remedy: string): never =>
    refuse({ message: `the template ${file} ${what}`, remedy, mark: file });
  const stat = statSource(machine, file);
  if (stat.type !== 'file') unfit('is not a file', 'Give each file in a folder a line of its own.');
  const executable = isExecutable(stat.mode);
  const placeholder = new Placeholders(machine).of(file, stat);
  if (placeholder) return { text: '', executable, placeholder };
  const tooLarge = (): never =>
    unfit(
      `is larger than ${megabytes(MOST_BYTES)}, which is the limit`,
      'Declare it as a `source`.',
    );
  if (stat.size > MOST_BYTES) tooLarge();
  const bytes = machine.files.read(resolvePath(machine, file));
  // What pull is about to write has no size until it is read.
  if (bytes.length > MOST_BYTES) tooLarge();
  if (!isUtf8(bytes) || bytes.includes(0)) unfit('is not UTF-8 text', 'Save it as UTF-8.');
  return { text: Buffer.from(bytes).toString(), executable };
}

/** Checks a template's text against the values that a line gives it. */
export function recipeFrom(file: string, template: string, table: ScriptTable): Recipe {
  const values = valuesIn(table, 'file');
  const misnamed = table[ITEMS]?.length
    ? '1'
    : Object.keys(values).find((name) => !NAME.test(name));
  if (misnamed !== undefined) {
    refuse({
      message: `niwa.file: no template can name the value "${misnamed}"`,
      remedy: 'Name each value with letters, digits and _, as in { work_email = … }.',
      mark: 'values',
    });
  }
  const mistakes = mistakesIn(FILE_SYNTAX.parse(template), new Set(Object.keys(values)));
  if (mistakes.length > 0) {
    const diagnostics = mistakes.slice(0, MOST_MISTAKES).map(({ tag, message, remedy }) => ({
      message,
      remedy,
      mark: tag.source.trim(),
      location: { file: inRepo(file), line: lineAt(template, tag.at) },
    }));
    throw new NiwaError('config', ...diagnostics);
  }
  return { template, values, file };
}
