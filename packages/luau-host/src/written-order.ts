// A Luau table forgets the order of its fields, but a file that niwa writes from one must have it.
// So before a script is compiled, each constructor is wrapped in a call that notes the rank of its keys:
//
//   { a = 1, [k] = 2 }   becomes   __niwa_table({ a = 1, [__niwa_key(1,k)] = 2 },{a=0},1)
//
// `prelude.luau` has the two functions. No line moves, so every location stays true.

/** A comment, a string, a word, an operator that ends in `=`, or any other character. */
const TOKEN =
  /--\[(=*)\[[\s\S]*?(?:\]\1\]|$)|--[^\r\n]*|\[(=*)\[[\s\S]*?(?:\]\2\]|$)|"[^"\\]*(?:\\[\s\S][^"\\]*)*"|'[^'\\]*(?:\\[\s\S][^'\\]*)*'|\w+|[=~<>]=|\S/g;
/** The text of an interpolated string, up to its end or its next expression. */
const INTERPOLATED_TEXT = /[^`{\\]*(?:\\(?:u\{|[\s\S])[^`{\\]*)*[`{]?/y;
/** The keywords that an expression can follow. After any other word, a constructor is a call's argument. */
const BEFORE_EXPRESSION = /^(and|else|elseif|if|in|not|or|return|then|until|while)$/;
const ENDS_CALLEE = /[\w)\]}"']$/;

interface Token {
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

/** Without comments. The text around the expressions of an interpolated string counts as parentheses. */
function tokensOf(source: string): Token[] {
  const tokens: Token[] = [];
  const braces: ('table' | 'interpolation')[] = [];
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(source); match; match = TOKEN.exec(source)) {
    const [{ 0: text, index: start }, end] = [match, TOKEN.lastIndex];
    if (text === '{') braces.push('table');
    const resumesString = text === '}' && braces.pop() === 'interpolation';
    if (text !== '`' && !resumesString) {
      if (!text.startsWith('--')) tokens.push({ text, start, end });
      continue;
    }
    INTERPOLATED_TEXT.lastIndex = end;
    const opensExpression = INTERPOLATED_TEXT.exec(source)?.[0].endsWith('{');
    TOKEN.lastIndex = INTERPOLATED_TEXT.lastIndex;
    if (resumesString) tokens.push({ text: ')', start, end });
    if (!opensExpression) continue;
    braces.push('interpolation');
    tokens.push({ text: '(', start, end });
  }
  return tokens;
}

/** An open bracket of any sort, by the index of its token. Only a brace comes to have fields. */
interface Bracket {
  readonly opener: number;
  /** Each is a name, or the two square brackets around a key. */
  readonly fields: (string | readonly [open: number, close: number])[];
}

type Insertion = readonly [at: number, text: string];

function wrapping(
  tokens: readonly Token[],
  { opener, fields }: Bracket,
  closer: number,
): Insertion[] {
  const [previous, next] = [tokens[opener - 1], tokens[closer + 1]];
  const isArgument =
    !!previous && ENDS_CALLEE.test(previous.text) && !BEFORE_EXPRESSION.test(previous.text);
  const ranks: string[] = [];
  const insertions: Insertion[] = [];
  for (const [rank, field] of fields.entries()) {
    if (typeof field === 'string') ranks.push(`${field}=${rank}`);
    else
      insertions.push(
        [tokens[field[0]]?.end ?? 0, `__niwa_key(${rank},`],
        [tokens[field[1]]?.start ?? 0, ')'],
      );
  }
  // Luau wants a call's parenthesis on the callee's line, and would take the next statement's for a call.
  if (isArgument) insertions.push([previous.end, '(']);
  const ending = isArgument ? ')' : next?.text === '(' ? ';' : '';
  return [
    ...insertions,
    [tokens[opener]?.start ?? 0, ' __niwa_table('],
    [tokens[closer]?.end ?? 0, `,{${ranks.join(',')}},${fields.length - ranks.length})${ending}`],
  ];
}

/** A table type has no `=` among its fields, so it is left alone. */
function insertionsFor(tokens: readonly Token[]): Insertion[] {
  const insertions: Insertion[][] = [];
  const open: Bracket[] = [];
  const startsField = (at: number): boolean => /^[{,;]$/.test(tokens[at - 1]?.text ?? '');
  for (const [at, { text }] of tokens.entries()) {
    const isAssigned = tokens[at + 1]?.text === '=';
    if (text === '{' || text === '(' || text === '[') open.push({ opener: at, fields: [] });
    else if (text === '}' || text === ')' || text === ']') {
      const closed = open.pop();
      if (!closed) continue;
      if (text === '}' && closed.fields.length > 0) insertions.push(wrapping(tokens, closed, at));
      const isKey = text === ']' && isAssigned && startsField(closed.opener);
      // A key that is itself a table cannot cross to niwa, and needs no rank.
      if (isKey && tokens[closed.opener + 1]?.text !== '{')
        open.at(-1)?.fields.push([closed.opener, at]);
    } else if (isAssigned && startsField(at)) open.at(-1)?.fields.push(text);
  }
  return insertions.flat();
}

/** A script that does the same, and whose tables reach niwa with the order of their fields. */
export function withRankedTables(script: Uint8Array): Uint8Array {
  const source = Buffer.from(script).toString('latin1');
  const parts: string[] = [];
  let done = 0;
  for (const [at, text] of insertionsFor(tokensOf(source)).sort(([a], [b]) => a - b)) {
    parts.push(source.slice(done, at), text);
    done = at;
  }
  return Buffer.from(parts.join('') + source.slice(done), 'latin1');
}
