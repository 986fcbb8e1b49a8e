import { allOf, anyOf, type Condition, factIs, LIMITS, not, ON_A_MAC } from '@niwa/model';
import { ANSWERS, type Choices } from '../script/answers.ts';
import { ANY, HOST } from '../script/marks.ts';
import { matches, matchesExpression } from '../script/patterns.ts';

type Tokens = readonly string[];

const TEXT = String.raw`(?:"([^"\\#]*)"|'([^'\\]*)')`;
const HOME = String.raw`#\{(?:Dir\.home|ENV\[['"]HOME['"]\])\}`;
const PATH = String.raw`(?:File\.expand_path\(["'](~/[^"'\\#]*)["']\)|["'](/[^"'\\#]*)["']|"${HOME}(/[^"\\#]*)")`;
const EXISTS = new RegExp(
  String.raw`^(File\.exists?|File\.file|File\.directory|Dir\.exists?)\?\(?${PATH}\)?$`,
);
const PROGRAM =
  /^(?:which\(?["']|system\(?["'](?:command -v|which(?: -s)?) )([\w.+-]+)(?: [12&]?>[ &]?(?:\/dev\/null|1))*["']\)?$/;
const COMPARISON = new RegExp(
  String.raw`^(.+?)(==|!=|\.include\?|\.start_with\?|\.end_with\?)\(?${TEXT}\)?$`,
);

const FACTS = new Map<string, Condition>([
  ['true', true],
  ['false', false],
  ['OS.mac?', ON_A_MAC],
  ['OS.linux?', not(ON_A_MAC)],
  ['Hardware::CPU.arm?', factIs('arch', 'arm64')],
  ['Hardware::CPU.intel?', factIs('arch', 'x86_64')],
]);

/** The pieces between the operators that stand outside every bracket. */
function split(tokens: Tokens, operator: string): string[][] {
  const pieces: string[][] = [[]];
  let depth = 0;
  for (const token of tokens) {
    depth += Number(/^[([{]$/.test(token)) - Number(/^[)\]}]$/.test(token));
    if (depth === 0 && token === operator) pieces.push([]);
    else pieces.at(-1)?.push(token);
  }
  return pieces;
}

/** The tests of a Brewfile, and the variables that they go by. */
export class Conditions {
  readonly #tests = new Map<string, Condition>();
  readonly #texts = new Map<string, Choices>();
  #unknowns = 0;

  /** Says whether the value is one that a config could ask about. With no tokens, it is not. */
  assign(name: string, tokens: Tokens): boolean {
    const [text, test] = [this.#text(tokens.join('')), this.#parse(tokens, 0, () => undefined)];
    this.#texts.delete(name);
    this.#tests.delete(name);
    if (text) this.#texts.set(name, text);
    else if (test !== undefined) this.#tests.set(name, test);
    return (text ?? test) !== undefined;
  }

  of(tokens: Tokens): Condition {
    const unknown = (part: Tokens): Condition => ({ unknown: part.join(''), id: ++this.#unknowns });
    return this.#parse(tokens, 0, unknown) ?? unknown(tokens);
  }

  /** A `when` of a `case`. */
  ofChoice(subject: Tokens, choices: Tokens): Condition {
    const tests = split(choices, ',').map((choice) =>
      this.of(
        subject.length === 0 ? choice : [...subject, choice[0] === '/' ? '=~' : '==', ...choice],
      ),
    );
    return anyOf(...tests);
  }

  #parse(
    tokens: Tokens,
    depth: number,
    otherwise: (part: Tokens) => Condition | undefined,
  ): Condition | undefined {
    if (depth > LIMITS.nesting || tokens.length > 100) return undefined;
    const inner = (part: Tokens): Condition | undefined => this.#parse(part, depth + 1, otherwise);
    // Ruby gives `and` and `or` one rank.
    if (tokens.includes('and') && tokens.includes('or')) return otherwise(tokens);
    const [first = '', ...rest] = tokens;
    for (const operator of ['or', 'and', 'not', '||', '&&']) {
      const pieces = operator === 'not' ? [tokens] : split(tokens, operator);
      const parts = (
        first === 'not' && operator === 'not' ? [rest] : pieces.length > 1 ? pieces : []
      ).map(inner);
      if (parts.length === 0) continue;
      if (!parts.every((part) => part !== undefined)) return undefined;
      const whole = (/or|\|/.test(operator) ? anyOf : allOf)(...parts);
      return operator === 'not' ? not(whole) : whole;
    }
    if (
      first.startsWith('!') &&
      !tokens.some((token) => /^[=!][=~]$/.test(token) && rest[0] !== '(')
    ) {
      const opposite = inner(first === '!' ? rest : [first.slice(1), ...rest]);
      return opposite === undefined ? opposite : not(opposite);
    }
    if (first === '(' && rest.at(-1) === ')') return inner(rest.slice(0, -1));
    return this.#question(tokens.join('')) ?? otherwise(tokens);
  }

  #question(code: string): Condition | undefined {
    const known = FACTS.get(code) ?? this.#tests.get(code);
    if (known !== undefined) return known;
    const [, command] = PROGRAM.exec(code) ?? [];
    if (command) return { command };
    const [, method = '', short, whole, inHome] = EXISTS.exec(code) ?? [];
    const type = method === 'File.file' ? 'file' : /dir/i.test(method) ? 'directory' : undefined;
    if (method) return { exists: short ?? whole ?? `~${inHome}`, ...(type && { type }) };

    const [, left = '', expression] = /^(.+?)=~\/([^/]*)\/$/.exec(code) ?? [];
    if (expression !== undefined)
      return this.#where(left, (text) => matchesExpression(text, expression));
    const [, subject = '', operator = '', double, single] = COMPARISON.exec(code) ?? [];
    const [before, after] = [/include|end/, /include|start/].map((each) =>
      each.test(operator) ? ANY : '',
    );
    const same = this.#where(subject, (text) =>
      matches(text, `${before}${double ?? single}${after}`),
    );
    return operator === '!=' && same !== undefined ? not(same) : same;
  }

  /** Where the text of an expression passes a test. */
  #where(code: string, passes: (text: string) => Condition | undefined): Condition | undefined {
    return this.#text(code)?.reduceRight<Condition | undefined>((otherwise, [when, text]) => {
      const here = passes(text);
      if (here === undefined || otherwise === undefined) return undefined;
      return anyOf(allOf(when, here), allOf(not(when), otherwise));
    }, false);
  }

  #text(code: string): Choices | undefined {
    if (/^Socket\.gethostname(\.split\(["']\.["']\)(\.first|\[0\]))?$/.test(code))
      return [[true, HOST]];
    const [, command = ''] = /^`(.*)`\.(strip|chomp)$/.exec(code) ?? [];
    return ANSWERS.get(command) ?? this.#texts.get(code);
  }
}
