import { listedName } from './installs.ts';

// A tool's entry in a mise config, as text. A TOML parser would drop the comments and the layout.

interface Statement {
  /** Whole lines. */
  readonly text: string;
  /** The table that it stands in, or opens. */
  readonly table: readonly string[];
  /** The full name of what it sets or opens. Empty for a comment or a blank line. */
  readonly path: readonly string[];
}

const STRING = String.raw`"(?:\\.|[^"\\\n])*"|'[^'\n]*'`;
const TOKEN = new RegExp(String.raw`"""[^]*?"{3,5}|'{3}[^]*?'{3,5}|${STRING}|#.*|[[\]{}\n]|$`, 'g');
const KEY_PART = new RegExp(String.raw`${STRING}|[\w-]+`, 'g');
const KEY = new RegExp(String.raw`^\s*(\[*)((?:${STRING}|[\w. \t-])*)`);

function statementsOf(text: string): Statement[] {
  const statements: Statement[] = [];
  let [start, depth] = [0, 0];
  let table: string[] = [];
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token === '[' || token === '{') depth++;
    if (token === ']' || token === '}') depth--;
    if (token !== '' && (token !== '\n' || depth > 0)) continue;
    const lines = text.slice(start, index + 1);
    start = index + 1;
    const [, opens, key = ''] = KEY.exec(lines) ?? [];
    const parts = (key.match(KEY_PART) ?? []).map((part) => part.replace(/^["']|["']$/g, ''));
    if (opens) table = parts;
    const path = opens || parts.length === 0 ? parts : [...table, ...parts];
    if (lines) statements.push({ text: lines, table, path });
  }
  return statements;
}

const textOf = (statements: readonly Statement[]): string =>
  statements.map(({ text }) => text).join('');
const ended = (text: string): string => text.replace(/[^\n]$/, '$&\n');
const isToolsHeader = ({ table, path }: Statement): boolean =>
  table.join() === 'tools' && path.length === 1;

/** The comments between the keys of a tool's own table are part of its entry. */
function split(text: string, tool: string): Record<'all' | 'entry' | 'rest', Statement[]> {
  const all = statementsOf(text);
  const entry = all.filter(({ table, path }, index) => {
    const next = all.slice(index).find((each) => each.path.length > 0);
    const inOwnTable = table.length > 1 && next?.table === table;
    const [first, name = ''] = inOwnTable ? table : path;
    return first === 'tools' && listedName(name) === listedName(tool);
  });
  return { all, entry, rest: all.filter((each) => !entry.includes(each)) };
}

/** Empty when there is none, or when it is not written under `[tools]`. */
export function entryOf(text: string, tool: string): string {
  return textOf(split(text, tool).entry);
}

export function withoutEntry(text: string, tool: string): string {
  return textOf(split(text, tool).rest);
}

/** mise writes `node` beside an entry for `nodejs`, and leaves that one standing. */
export function withOneSpelling(text: string, tool: string): string {
  const { all, entry } = split(text, tool);
  const others = entry.filter(({ path: [, name] }) => name !== undefined && name !== tool);
  const hasOwn = entry.some(({ path }) => path[1] === tool);
  return hasOwn ? textOf(all.filter((each) => !others.includes(each))) : text;
}

/** Whether two configs say the same of all else, but for the order and spacing, which mise may change. */
export function differOnlyIn(tool: string, one: string, other: string): boolean {
  const [first, second] = [one, other].map((text) =>
    withoutEntry(text, tool)
      .split('\n')
      .map((line) => line.trim())
      .filter((line) => line !== '' && line !== '[tools]')
      .sort()
      .join('\n'),
  );
  return first === second;
}

/** `text` with the entry that `earlier` has. Nothing, when either sets its tools outside any table. */
export function withEntryFrom(text: string, earlier: string, tool: string): string | undefined {
  const [now, then] = [split(ended(text), tool), split(ended(earlier), tool)];
  if ([...now.all, ...then.all].some(({ table, path }) => !table[0] && path[0] === 'tools'))
    return undefined;
  const keys = textOf(then.entry.filter(({ table }) => table.length === 1));
  const tables = textOf(then.entry.filter(({ table }) => table.length > 1));
  const place = now.entry.find(({ table }) => table.length === 1) ?? now.all.find(isToolsHeader);
  const kept = now.all.map(
    (each) => (now.entry.includes(each) ? '' : each.text) + (each === place ? keys : ''),
  );
  return [...kept, keys && !place ? `[tools]\n${keys}` : '', tables].join('');
}
