import { anyOf, type Condition, factIs } from '@niwa/model';
import { ANY, HOST, isKnown, ONE, plain, shown, UNKNOWN } from './marks.ts';

/** Each one more multiplies the time that a match can take. */
const MOST_WILDCARDS = 4;

/** The source of a regular expression for a pattern. Nothing, unless all of the pattern is known. */
export function expressionOf(pattern: string): string | undefined {
  const isFit =
    isKnown(pattern.replaceAll(ANY, '').replaceAll(ONE, '')) &&
    pattern.split(ANY).length <= MOST_WILDCARDS + 1;
  if (!isFit) return undefined;
  return pattern
    .replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')
    .replaceAll(ANY, '[^]*')
    .replaceAll(ONE, '[^]');
}

/** A Mac adds `.local` to its name for `hostname`. Any other domain comes from the network. */
function hostMatches(pattern: string): Condition | undefined {
  const name = pattern.replace(/\.local$/, '');
  if (!/^[\w\uFDD4\uFDD5-]*$/.test(name)) return undefined;
  if (name === '' || name === ANY) return name === ANY;
  return isKnown(name) ? factIs('name', name) : { fact: 'name', like: shown(name) };
}

/** Where a word matches a pattern. Nothing, if only running the script would tell. */
export function matches(marked: string, markedPattern: string): Condition | undefined {
  const [word, pattern] = [plain(marked), plain(markedPattern)];
  if (word === pattern && !word.includes(UNKNOWN)) return true;
  if (word === HOST || pattern === HOST) return hostMatches(word === HOST ? pattern : word);
  const expression = expressionOf(pattern);
  if (expression !== undefined && new RegExp(`^${expression}$`).test(word)) return true;
  // A mark for a folder may be the very path that the other side spells out, unless both start from it.
  if ([word, pattern].every((each) => /^\0[^\0\uFDD0-\uFDE0]*$/.test(each))) return false;
  const both = word + pattern;
  if (/[\0\uFDE0]/.test(both) && /\/|\uFDD4/.test(both) && word && pattern) return undefined;
  if (expression !== undefined && isKnown(word)) return false;
  const [a = '', b = ''] = [word, pattern].map((each) => each.split(/[\uFDD0-\uFDD5]/)[0]);
  const differ = !a.startsWith(b) && !b.startsWith(a);
  const oneIsEmpty = (word === '' && b !== '') || (pattern === '' && a !== '');
  return differ || oneIsEmpty ? false : undefined;
}

/** The same for a regular expression that is no more than a choice between plain words. */
export function matchesExpression(word: string, expression: string): Condition | undefined {
  const [, start, choices, end] = /^(\^?)\(([^()]*)\)(\$?)$/.exec(expression) ?? [];
  const answers = (choices ?? expression).split('|').map((choice) => {
    const whole = `${start ?? ''}${choice}${end ?? ''}`;
    const [, first, text, last] = /^(\^?)((?:[\w /@-]|\.\*?)*)(\$?)$/.exec(whole) ?? [];
    if (text === undefined) return undefined;
    const pattern = text.replaceAll('.*', ANY).replaceAll('.', ONE);
    return matches(word, (first ? '' : ANY) + pattern + (last ? '' : ANY));
  });
  return answers.every((each) => each !== undefined) ? anyOf(...answers) : undefined;
}
