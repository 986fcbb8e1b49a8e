import { splitFlags } from '@niwa/kind/importing';
import { anyOf, type Condition } from '@niwa/model';
import { HOST, isKnown, UNKNOWN } from './marks.ts';
import { matchesExpression } from './patterns.ts';
import { isLog } from './redirections.ts';
import type { Shell } from './shell.ts';

const MOST_LINES = 50;
const LOWERS = /^(\[:upper:\] \[:lower:\]|\[?A-Z\]? \[?a-z\]?)$/;
/** The usual ways to match comments and empty lines, which mean the same to JavaScript. */
const BLANKS = /^(\^(\\s\*| \*)?(#|\$|\((#\|\$|\$\|#)\))(\||$))+$/;

function grep(shell: Shell, letters: string, pattern: string, text: string): Condition | undefined {
  if (/[|(]/.test(pattern) && !letters.includes('E')) return undefined;
  const lines = text.replace(/\n$/, '').split('\n');
  const blanks = pattern.replaceAll('[[:space:]]', '\\s');
  if (/^(vE?|Ev)$/.test(letters) && BLANKS.test(blanks) && isKnown(text)) {
    const kept = lines.filter((line) => !new RegExp(blanks).test(line));
    shell.print(kept.map((line) => `${line}\n`).join(''));
    return kept.length > 0;
  }
  const isFolded = letters.includes('i');
  if (!/^[qiE]*$/.test(letters) || lines.length > MOST_LINES || (isFolded && text.includes(HOST)))
    return undefined;
  const fold = (each: string): string => (isFolded ? each.toLowerCase() : each);
  const answers = lines.map((line) => matchesExpression(fold(line), fold(pattern)));
  if (!answers.every((each) => each !== undefined)) return undefined;
  shell.print(UNKNOWN);
  return anyOf(...answers);
}

/** Follows a filter of its input, or of a file of the tree. Nothing, if what it does is not known. */
export function filtered(
  shell: Shell,
  name: string,
  args: readonly string[],
): Condition | undefined {
  const { flags, words } = splitFlags(args);
  const input = shell.context.input?.text;
  const textIn = ([file, other]: readonly string[]): string | undefined =>
    file === undefined
      ? input
      : other === undefined
        ? shell.tree.read(shell.path(file))?.text
        : undefined;
  let output: string | undefined;
  if (name === 'cat' && flags.length === 0) output = textIn(words);
  else if (name === 'tee' && words.every(isLog)) output = input ?? UNKNOWN;
  else if (name === 'tr' && LOWERS.test(args.join(' ')))
    output = input?.replaceAll(HOST, UNKNOWN).toLowerCase();
  else if (name === 'grep') {
    const [pattern, ...files] = words;
    const text = textIn(files);
    if (pattern !== undefined && text !== undefined)
      return grep(shell, flags.join('').replaceAll('-', ''), pattern, text);
  }
  if (output === undefined) return undefined;
  shell.print(output);
  return true;
}
