import { notCarried } from '@niwa/kind/importing';
import { LIMITS } from '@niwa/model';

/** A pipeline is a call, whose last argument is what came before the bar. */
export type Expression =
  | { readonly type: 'literal'; readonly value: string | number | boolean | null }
  | { readonly type: 'variable'; readonly name: string }
  | { readonly type: 'field'; readonly of: Expression; readonly names: readonly string[] }
  | { readonly type: 'call'; readonly name: string; readonly args: readonly Expression[] };

/** The dot is a variable like any other. */
export const DOT = '.';

const TOKEN = /"(?:\\.|[^"\\])*"|`[^`]*`|\)(?:\.\w+)*|[(|]|[^\s()|"`]+/gs;
const WORDS: Readonly<Record<string, boolean | null>> = { true: true, false: false, nil: null };

const unread = (): never => notCarried('niwa cannot read this template action');

function withFields(of: Expression, path: string): Expression {
  return path === '' ? of : { type: 'field', of, names: path.slice(1).split('.') };
}

function quoted(token: string): string {
  if (token.startsWith('`')) return token.slice(1, -1).replaceAll('\r', '');
  try {
    return JSON.parse(token.replaceAll('\t', '\\t'));
  } catch {
    return unread();
  }
}

function operand(tokens: string[], depth: number): Expression {
  const token = tokens.shift() ?? unread();
  if (token === '(') {
    const inner = pipeline(tokens, depth + 1);
    return withFields(inner, (tokens.shift() ?? unread()).slice(1));
  }
  if (/^["`]/.test(token)) return { type: 'literal', value: quoted(token) };
  if (/^-?(0|[1-9]\d*)(\.\d+)?$/.test(token)) return { type: 'literal', value: Number(token) };
  if (Object.hasOwn(WORDS, token)) return { type: 'literal', value: WORDS[token] ?? null };
  if (token === DOT) return { type: 'variable', name: DOT };
  const [, head = '', path = ''] = /^(\$\w*|[A-Za-z]\w*)?((?:\.\w+)*)$/.exec(token) ?? unread();
  return withFields(
    /^\w/.test(head)
      ? { type: 'call', name: head, args: [] }
      : { type: 'variable', name: head || DOT },
    path,
  );
}

function pipeline(tokens: string[], depth: number, piped?: Expression): Expression {
  if (depth > LIMITS.nesting) unread();
  const head = operand(tokens, depth);
  const args: Expression[] = [];
  while (!/^[)|]/.test(tokens[0] ?? ')')) args.push(operand(tokens, depth));
  if (piped) args.push(piped);
  let whole = head;
  if (args.length > 0) whole = head.type === 'call' ? { ...head, args } : unread();
  if (tokens[0] !== '|') return whole;
  tokens.shift();
  return pipeline(tokens, depth + 1, whole);
}

export function parseExpression(text: string): Expression {
  const tokens: string[] = text.match(TOKEN) ?? [];
  const expression = pipeline(tokens, 0);
  return tokens.length === 0 ? expression : unread();
}
