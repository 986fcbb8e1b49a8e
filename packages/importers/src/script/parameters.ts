import { posix } from 'node:path';
import { HOME } from '@niwa/kind/importing';
import { not } from '@niwa/model';
import type { ParameterExpansionPart, Word } from 'unbash';
import { ANY, isKnown, plain, UNKNOWN, withoutWildcards } from './marks.ts';
import { expressionOf } from './patterns.ts';
import type { Shell } from './shell.ts';
import { current } from './varying.ts';

type Items = readonly string[];

const MOST_TRIMMED = 1000;

/** Nothing, for a variable that would come from the environment. */
function itemsOf(shell: Shell, name: string): Items | undefined {
  const { variables, flow, status, context } = shell;
  if (name === '?') {
    const codes = [
      { when: status, value: '0' },
      { when: not(status), value: '1' },
    ];
    return [current(flow, codes, UNKNOWN)];
  }
  if (!/^([@*#]|[1-9]\d*)$/.test(name)) {
    const items = variables.get(name);
    if (items || shell.isBlind || !/^\w+$/.test(name) || shell.environment(name)) return items;
    // A script that keeps a flag in a variable means it to start out unset.
    const isFlag = new RegExp(`(^|[\\s;])${name}=(["']?)(1|true|yes)\\2(\\s|;|$)`);
    return isFlag.test(context.source.text) ? [] : undefined;
  }
  const args = variables.get('@') ?? [UNKNOWN];
  if (name === '@' || name === '*') return args;
  // The last may stand for any number of arguments.
  const isOpen = args.at(-1) === UNKNOWN;
  if (name === '#') return [isOpen ? UNKNOWN : String(args.length)];
  return isOpen && Number(name) > args.length
    ? [UNKNOWN]
    : args.slice(Number(name) - 1, Number(name));
}

function selected(shell: Shell, items: Items, index: string | undefined, quoted: boolean): Items {
  if (index === '@') return items;
  if (index === '*' || (index === undefined && shell.context.isZsh))
    return quoted ? [items.join(' ')] : items;
  if (index !== undefined && (shell.context.isZsh || !/^\d+$/.test(index))) return [UNKNOWN];
  return [items[Number(index ?? 0)] ?? (items.includes(UNKNOWN) ? UNKNOWN : '')];
}

/** `$name` */
export function variable(shell: Shell, name: string, quoted: boolean): Items {
  const index = name === '@' || name === '*' ? name : undefined;
  return selected(shell, itemsOf(shell, name) ?? [UNKNOWN], index, quoted);
}

function trimmed(word: string, operator: string, pattern: string): string {
  const expression = expressionOf(pattern);
  if (expression === undefined || word.length > MOST_TRIMMED) return UNKNOWN;
  if (!isKnown(word)) return UNKNOWN;
  const whole = new RegExp(`^${expression}$`);
  const cuts = Array.from({ length: word.length + 1 }, (_, at) => at);
  if (operator === '##' || operator === '%') cuts.reverse();
  const isStart = operator.startsWith('#');
  const cut = cuts.find((at) => whole.test(plain(isStart ? word.slice(0, at) : word.slice(at))));
  if (cut === undefined) return word;
  return isStart ? word.slice(cut) : word.slice(0, cut);
}

/** What the environment has, if it is a folder in the home folder, and so the same anywhere. */
function inherited(shell: Shell, name: string): Items | undefined {
  const [value, home] = [shell.environment(name), shell.environment('HOME')];
  if (!value) return shell.isBlind ? [UNKNOWN] : undefined;
  return [home && value.startsWith(`${home}/`) ? HOME + value.slice(home.length) : UNKNOWN];
}

/** `${name…}`. `expand` gives a word inside it, with its wildcards. */
export function parameter(
  shell: Shell,
  { text, parameter: name, prefix, index, operation }: ParameterExpansionPart,
  quoted: boolean,
  expand: (word: Word) => string,
): Items {
  const literal = (word: Word): string => withoutWildcards(expand(word));
  const [, path, modifiers] = /^\$\{(\w+)((?::[aAht])+)\}$/.exec(text) ?? [];
  if (path && modifiers && shell.context.isZsh) {
    const apply = (word: string, letter: string): string =>
      letter === 'h'
        ? posix.dirname(word)
        : letter === 't'
          ? posix.basename(word)
          : shell.path(word);
    const [word = UNKNOWN] = variable(shell, path, true);
    return [isKnown(word) ? modifiers.split(':').slice(1).reduce(apply, word) : UNKNOWN];
  }
  if (prefix === '!' || !/^(\w+|[@*#?])$/.test(name)) return [UNKNOWN];

  const hasDefault = operation?.type === 'Default' && /[-=]/.test(operation.operator);
  const own = itemsOf(shell, name);
  const all =
    own ?? (hasDefault && operation.operand.value ? (inherited(shell, name) ?? []) : [UNKNOWN]);
  const which = name === '@' || name === '*' ? name : index && expand(index).replace(ANY, '*');
  const items = selected(shell, all, which, quoted);
  const isSure = items.every(isKnown);
  if (prefix === '#') return [isSure && which === '@' ? String(items.length) : UNKNOWN];

  switch (operation?.type) {
    case undefined:
      return items;
    case 'Default': {
      const { operator, operand } = operation;
      if (items.join('') === UNKNOWN || operator.endsWith('?')) return items;
      const isSet = operator.startsWith(':') ? items.join('') !== '' : all.length > 0;
      if (!hasDefault) return [isSet ? literal(operand) : ''];
      if (isSet) return items;
      if (operator.endsWith('=')) shell.variables.set(name, [literal(operand)]);
      return [literal(operand)];
    }
    case 'Remove':
      return items.map((item) => trimmed(item, operation.operator, expand(operation.operand)));
    case 'CaseModification':
      if (!isSure || operation.operand || operation.operator.length < 2) return [UNKNOWN];
      return items.map((item) =>
        operation.operator === ',,' ? item.toLowerCase() : item.toUpperCase(),
      );
    default:
      return [UNKNOWN];
  }
}
