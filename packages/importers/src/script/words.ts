import { posix } from 'node:path';
import { HOME } from '@niwa/kind/importing';
import { LIMITS } from '@niwa/model';
import type { Word, WordPart } from 'unbash';
import { ANY, isKnown, ONE, UNKNOWN, withoutWildcards } from './marks.ts';
import { parameter, variable } from './parameters.ts';
import type { Shell } from './shell.ts';

const MOST_TEXT = 8 * LIMITS.scriptFileBytes;
const MOST_FIELDS = 1000;

function fieldsOf(shell: Shell, part: WordPart, quoted: boolean): readonly string[] {
  const split = (items: readonly string[]): string[] =>
    quoted ? [...items] : items.flatMap((each) => each.match(/[^ \t\n]+/g) ?? []);
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
      return [part.value];
    case 'AnsiCQuoted':
      return [part.value.replace(/\0.*/s, '')];
    case 'DoubleQuoted':
      return part.parts.length === 0 ? [''] : joined(shell, part.parts, true);
    case 'SimpleExpansion':
    case 'ParameterExpansion': {
      const items =
        part.type === 'SimpleExpansion'
          ? variable(shell, part.text.slice(1), quoted)
          : parameter(shell, part, quoted, (word) => textOf(shell, word, true));
      // zsh splits no variable.
      return shell.context.isZsh ? items.filter((each) => quoted || each) : split(items);
    }
    case 'CommandExpansion': {
      const { script } = part;
      if (!script || script.errors?.length) return [UNKNOWN];
      return split([shell.capture(() => shell.run(script)).replace(/\n+$/, '')]);
    }
    case 'Glob':
      return [part.kind === 'bracket' ? UNKNOWN : part.kind === 'star' ? ANY : ONE];
    default:
      return [UNKNOWN];
  }
}

/** The fields that parts come to, each going on where the one before it has ended. */
function joined(shell: Shell, parts: readonly WordPart[], quoted: boolean): string[] {
  const done: string[] = [];
  let open: string[] = [];
  for (const [at, part] of parts.entries()) {
    const before = open.length > 0 ? open : [''];
    if (part.type === 'BraceExpansion') {
      const isList = /^\{[\w ,./@+-]*\}$/.test(part.text) && !part.text.includes('..');
      const choices =
        isList && open.length < MOST_FIELDS ? part.text.slice(1, -1).split(',') : [UNKNOWN];
      open = before.flatMap((field) =>
        (quoted ? [part.text] : choices).map((each) => field + each),
      );
      continue;
    }
    // To zsh, `$a:h` and `$a[1]` are each one expansion.
    const goesOn =
      shell.context.isZsh &&
      part.type === 'SimpleExpansion' &&
      /^(:[aAhtreul]|\[)/.test(parts[at + 1]?.text ?? '');
    const [first, ...rest] = goesOn ? [UNKNOWN] : fieldsOf(shell, part, quoted);
    if (first === undefined) continue;
    open = before.map((field) => field + first);
    if (rest.length === 0) continue;
    for (const field of [...open, ...rest.slice(0, -1)]) done.push(field);
    open = rest.slice(-1);
  }
  const fields = [...done, ...open];
  shell.spent.text += fields.reduce((sum, field) => sum + field.length + 1, 0);
  return shell.spent.text > MOST_TEXT ? [UNKNOWN] : fields;
}

function expand(shell: Shell, { text, value, parts }: Word, quoted: boolean): string[] {
  const fields = parts ? joined(shell, parts, quoted) : [value];
  if (!text.startsWith('~')) return fields;
  return fields.map((field) => (/^~(\/|$)/.test(text) ? HOME + field.slice(1) : UNKNOWN));
}

/** A word where nothing is split, as in an assignment. Only a pattern keeps its wildcards. */
export function textOf(shell: Shell, word: Word, isPattern = false): string {
  const text = expand(shell, word, true).join(' ');
  return isPattern ? text : withoutWildcards(text);
}

/** The arguments that a word becomes. Wildcards match the files of the script's own tree. */
export function wordsOf(shell: Shell, word: Word): string[] {
  return expand(shell, word, false).flatMap((field) => {
    if (isKnown(field) || !/[\uFDD4\uFDD5]/.test(field)) return field;
    // No file has a name like an address, so the shell leaves it as it is.
    if (/^\w+:\/\//.test(field)) return withoutWildcards(field);
    const names = field.endsWith('/') ? undefined : shell.tree.glob(shell.path(field));
    const folder = field.slice(0, -posix.basename(field).length);
    return names?.length ? names.map((name) => folder + name) : field;
  });
}

/** What a here-document holds. */
export function documentOf(shell: Shell, parts: readonly WordPart[]): string {
  return joined(shell, parts, true).join(' ');
}
