import { allOf, anyOf, type Condition, not } from '@niwa/model';
import type { TestExpression } from 'unbash';
import { ASSUMED, HOST, isKnown, ON_PATH, plain, shown } from './marks.ts';
import { matches, matchesExpression } from './patterns.ts';
import type { Shell } from './shell.ts';
import { textOf } from './words.ts';

/** Nothing, when only running the script would tell. */
type Answer = Condition | undefined;

const TYPES = { '-f': 'file', '-d': 'directory', '-e': undefined, '-a': undefined } as const;
const ORDERS: Readonly<Record<string, (difference: number) => boolean>> = {
  '-eq': (by) => by === 0,
  '-ne': (by) => by !== 0,
  '-lt': (by) => by < 0,
  '-le': (by) => by <= 0,
  '-gt': (by) => by > 0,
  '-ge': (by) => by >= 0,
};

const opposite = (answer: Answer): Answer => (answer === undefined ? answer : not(answer));

/** Where there is a program of this name. */
export function hasProgram(shell: Shell, name: string): Answer {
  if (shell.context.functions.has(name)) return true;
  if (name.includes('/')) return unary(shell, '-x', name);
  return /^\w[\w.+-]*$/.test(name) ? { command: name } : undefined;
}

function unary(shell: Shell, operator: string, word: string): Answer {
  if (operator === '-z') return word === HOST ? false : matches(word, '');
  if (operator === '-n') return opposite(unary(shell, '-z', word));
  if (!/^-[fdeaxrs]$/.test(operator)) return undefined;
  if (word === '') return false;
  if (word.startsWith(ON_PATH)) return operator !== '-d';
  const type = TYPES[operator as keyof typeof TYPES];
  const path = shell.path(word);
  // What came with the script is the same on every machine.
  const own = plain(path) !== path && shell.tree.stat(path);
  if (own) return operator === '-s' ? own.size > 0 : (type ?? own.type) === own.type;
  const exists = plain(path).replace(/^\0$/, '~/').replace(/^\0/, '~');
  if (!isKnown(path) || path.includes(ASSUMED) || !/^[~/][^\0\uFDE0]*$/.test(exists))
    return undefined;
  if (operator === '-x') return { command: exists };
  return Object.hasOwn(TYPES, operator) ? { exists, ...(type && { type }) } : undefined;
}

function binary(left: string, operator: string, right: string): Answer {
  if (operator === '=' || operator === '==') return matches(left, right);
  if (operator === '!=') return opposite(matches(left, right));
  const areNumbers = [left, right].every((each) => /^-?\d{1,15}$/.test(each));
  return areNumbers && Object.hasOwn(ORDERS, operator)
    ? ORDERS[operator]?.(Number(left) - Number(right))
    : undefined;
}

/** `test` and `[`, which go by how many words they have. */
export function test(shell: Shell, words: readonly string[], text: string): Condition {
  const [first = '', second = '', third = ''] = words;
  const joint = words.length > 3 ? ['-o', '-a'].find((each) => words.indexOf(each) > 0) : undefined;
  if (joint && !words.includes('(')) {
    const at = words.indexOf(joint);
    const sides = [words.slice(0, at), words.slice(at + 1)].map((side) => test(shell, side, text));
    return (joint === '-o' ? anyOf : allOf)(...sides);
  }
  const isBinary = words.length === 3 && /^(==?|!=|-[a-z]{2})$/.test(second);
  if (first === '!' && words.length > 1 && !isBinary) return not(test(shell, words.slice(1), text));
  let answer: Answer;
  if (isBinary) answer = binary(first, second, third);
  else if (words.length < 2) answer = unary(shell, '-n', first);
  else if (words.length === 2) answer = unary(shell, first, second);
  const unknown = (): Condition =>
    shell.flow.unknown(words.every(isKnown) ? shown(`[ ${words.join(' ')} ]`) : text);
  return answer ?? (second === '!=' ? not(unknown()) : unknown());
}

/** `[[ … ]]` */
export function testExpression(shell: Shell, node: TestExpression): Condition {
  const orUnknown = (answer: Answer, ...words: string[]): Condition =>
    answer ?? shell.flow.unknown(shown(`[[ ${words.join(' ')} ]]`));
  switch (node.type) {
    case 'TestGroup':
      return testExpression(shell, node.expression);
    case 'TestNot':
      return node.negations.reduce<Condition>(not, testExpression(shell, node.operand));
    case 'TestLogical':
      return node.operands
        .map((each) => testExpression(shell, each))
        .reduce((a, b) => shell.flow.bounded((node.operator === '&&' ? allOf : anyOf)(a, b)));
    case 'TestUnary': {
      const word = textOf(shell, node.operand);
      return orUnknown(
        unary(shell, node.operator, word),
        node.operator,
        isKnown(word) ? word : node.operand.text,
      );
    }
    case 'TestBinary': {
      const { operator, left, right } = node;
      const word = textOf(shell, left);
      const answer =
        operator === '=~'
          ? matchesExpression(word, right.text.replace(/^(["'])([\w -]*)\1$/, '$2'))
          : binary(word, operator, textOf(shell, right, true));
      const status = orUnknown(answer, isKnown(word) ? word : left.text, operator, right.text);
      return answer === undefined && operator === '!=' ? not(status) : status;
    }
  }
}
