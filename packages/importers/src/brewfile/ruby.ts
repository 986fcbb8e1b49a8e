import { commentText, notCarried } from '@niwa/kind/importing';
import { type Dict, LIMITS, type Value } from '@niwa/model';

// A Brewfile is a Ruby program. This reads the part of Ruby that only spells things out.

const STRING = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`;
const BACKTICKS = '`[^`\\n]*`';
const TOKEN = new RegExp(
  String.raw`#[^\n]*|\\\n|\n|${STRING}|${BACKTICKS}|=>|[=!]=|=~|&&|\|\||[\w?!]+:(?!:)|:?[\w.?!]+|\S`,
  'gs',
);
const ESCAPES: Readonly<Record<string, string>> = { n: '\n', t: '\t', s: ' ' };
const CLOSERS: Readonly<Record<string, string>> = { '(': ')', '[': ']', '{': '}' };

export interface Statement {
  readonly line: number;
  readonly text: string;
  readonly tokens: readonly string[];
  readonly above: readonly string[];
  readonly beside?: string;
}

/** The statements, each with its comments. The last may be comments alone. */
export function statementsOf(source: string): Statement[] {
  // A block comment becomes line comments, so that every line keeps its number.
  const text = source.replace(/^=begin\b.*?(^=end\b[^\n]*|$(?![\s\S]))|^__END__$.*/gms, (block) =>
    block.replace(/^(=begin\b|=end\b|__END__$)?/gm, '# '),
  );
  const statements: Statement[] = [];
  let [tokens, above, beside]: [string[], string[], string[]] = [[], [], []];
  let [line, depth, first, start, end] = [1, 0, 1, 0, 0];
  const close = (): void => {
    const said = tokens.length > 0 ? text.slice(start, end) : '';
    statements.push({
      line: first,
      text: said,
      tokens,
      above,
      beside: beside.join(' ') || undefined,
    });
    [tokens, above, beside, depth] = [[], [], [], 0];
  };
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token.startsWith('#')) {
      (tokens.length > 0 ? beside : above).push(...commentText(token));
    } else if (token === '\n' || token === ';') {
      if (tokens.length > 0 && depth <= 0 && !/^(,|=>|&&|\|\|)$|\w:$/.test(tokens.at(-1) ?? ''))
        close();
    } else if (token !== '\\\n') {
      if (tokens.length === 0) [first, start] = [line, index];
      tokens.push(token);
      end = index + token.length;
      depth += Number(Object.hasOwn(CLOSERS, token)) - Number(/^[)\]}]$/.test(token));
    }
    line += token.split('\n').length - 1;
  }
  if (tokens.length + above.length > 0) close();
  return statements;
}

export interface Call {
  readonly name: string;
  readonly args: readonly Value[];
  readonly options: Dict;
}

export const IS_CODE = 'it is Ruby code, which niwa does not run';
const code = (): never => notCarried(IS_CODE);

class CallReader {
  readonly #tokens: readonly string[];
  #at = 1;

  constructor(tokens: readonly string[]) {
    this.#tokens = tokens;
  }

  call(): Call {
    const [name = ''] = this.#tokens;
    const { args, options } = this.#items(this.#take('(') ? ')' : undefined, 0);
    return /^\w+$/.test(name) && this.#at >= this.#tokens.length ? { name, args, options } : code();
  }

  #take(token: string | undefined): boolean {
    const isNext = this.#tokens[this.#at] === token;
    if (isNext) this.#at++;
    return isNext;
  }

  /** Values and `key: value` pairs, up to a closing bracket or the end. */
  #items(closer: string | undefined, depth: number): Omit<Call, 'name'> {
    const args: Value[] = [];
    const pairs: [string, Value][] = [];
    while (!this.#take(closer)) {
      const label = /^(\w+):$/.exec(this.#tokens[this.#at] ?? '')?.[1];
      if (label) this.#at++;
      const value = this.#value(depth);
      if (label) pairs.push([label, value]);
      else if (this.#take('=>') || this.#take(':')) pairs.push([String(value), this.#value(depth)]);
      else args.push(value);
      if (!this.#take(',') && this.#tokens[this.#at] !== closer) code();
    }
    return { args, options: Object.fromEntries(pairs) };
  }

  #value(depth: number): Value {
    const token = this.#tokens[this.#at++] ?? '';
    if ((token === '[' || token === '{') && depth < LIMITS.nesting) {
      const { args, options } = this.#items(CLOSERS[token], depth + 1);
      return token === '[' ? args : options;
    }
    if (/^'.*'$/s.test(token)) return token.slice(1, -1).replace(/\\(['\\])/g, '$1');
    if (/^".*"$/s.test(token) && !token.includes('#{')) {
      return token.slice(1, -1).replace(/\\(.)/gs, (_, letter) => ESCAPES[letter] ?? letter);
    }
    if (/^\d[\d_]{0,20}$/.test(token)) return Number(token.replaceAll('_', ''));
    if (/^:\w+$/.test(token)) return token.slice(1);
    return /^(true|false|nil)$/.test(token) ? token === 'true' : code();
  }
}

export function readCall(tokens: readonly string[]): Call {
  return new CallReader(tokens).call();
}
