import { notCarried } from '@niwa/kind/importing';
import { LIMITS } from '@niwa/model';
import { carriedOr } from '../../reading.ts';

/** What stands between two pairs of braces. */
export interface Action {
  readonly line: number;
  /** With its braces. */
  readonly source: string;
  /** Such as `if`. Empty when it prints or assigns. */
  readonly keyword: string;
  /** The variables that it sets. */
  readonly names: readonly string[];
  /** They are new, and not those of an outer block. */
  readonly declares: boolean;
  readonly rest: string;
}

export type Node =
  | { readonly line: number; readonly text: string }
  | (Action & { readonly body: readonly Node[]; readonly otherwise: readonly Node[] });

type Token = Action | Extract<Node, { text: string }>;

const ACTION = /\{\{(-\s)?(?:\/\*.*?\*\/|((?:"(?:\\.|[^"\\\n])*"|`[^`]*`|[^"`])*?))(\s-)?\}\}/sy;
const PARTS =
  /^(?:(else\s+(?:if|with)|if|else|end|range|with|define|block|template|break|continue)\b)?\s*(?:(\$\w*(?:\s*,\s*\$\w*)?)\s*(:?)=)?(.*)$/s;
const OPENS = /^(if|range|with|define|block)$/;

const linesIn = (text: string): number => text.split('\n').length - 1;

function tokensOf(template: string): Token[] {
  const tokens: Token[] = [];
  let [at, line, trims] = [0, 1, false];
  while (at < template.length) {
    const start = template.indexOf('{{', at);
    ACTION.lastIndex = start;
    const match = start < 0 ? undefined : ACTION.exec(template);
    const raw = template.slice(at, start < 0 ? undefined : start);
    const lead = trims ? (/^[ \t\r\n]*/.exec(raw)?.[0] ?? '') : '';
    const text = raw.slice(lead.length);
    tokens.push({
      line: line + linesIn(lead),
      text: match?.[1] ? text.replace(/(?<![ \t\r\n])[ \t\r\n]+$/, '') : text,
    });
    line += linesIn(raw);
    if (start < 0) break;
    const [source, , inside, after] = match ?? notCarried(`the {{ on line ${line} is never closed`);
    if (inside !== undefined) {
      const [, keyword = '', names, colon, rest = ''] = PARTS.exec(inside.trim()) ?? [];
      const set = names?.split(/\s*,\s*/) ?? [];
      tokens.push({ line, source, keyword, names: set, declares: colon === ':', rest });
    }
    [at, line, trims] = [start + source.length, line + linesIn(source), after !== undefined];
  }
  return tokens;
}

/** Takes tokens from the end of the list, up to the `else` or `end` that it also returns. */
function nodesOf(tokens: Token[], depth: number): { nodes: Node[]; end?: Action } {
  const nodes: Node[] = [];
  for (let token = tokens.pop(); token; token = tokens.pop()) {
    if ('text' in token) nodes.push(token);
    else if (/^(else|end)/.test(token.keyword)) return { nodes, end: token };
    else if (OPENS.test(token.keyword)) nodes.push(blockOf(token, tokens, depth + 1));
    else nodes.push({ ...token, body: [], otherwise: [] });
  }
  return { nodes };
}

function blockOf(opening: Action, tokens: Token[], depth: number): Node {
  const unended = (): never =>
    notCarried(`the ${opening.keyword} on line ${opening.line} has no end`);
  if (depth > 4 * LIMITS.nesting) notCarried('its actions nest too deeply');
  const { nodes: body, end = unended() } = nodesOf(tokens, depth);
  if (end.keyword === 'end') return { ...opening, body, otherwise: [] };
  const keyword = end.keyword.replace(/^else\s*/, '');
  if (keyword)
    return { ...opening, body, otherwise: [blockOf({ ...end, keyword }, tokens, depth + 1)] };
  const rest = nodesOf(tokens, depth);
  return rest.end?.keyword === 'end' ? { ...opening, body, otherwise: rest.nodes } : unended();
}

/** The blocks of one of Go's templates, or why Go would refuse it. Expressions are read as they are met. */
export function parseTemplate(template: string): Node[] | string {
  return carriedOr<Node[] | string>(
    () => {
      const { nodes, end } = nodesOf(tokensOf(template).reverse(), 0);
      return end ? notCarried(`the ${end.keyword} on line ${end.line} belongs to nothing`) : nodes;
    },
    (reason) => reason,
  );
}
