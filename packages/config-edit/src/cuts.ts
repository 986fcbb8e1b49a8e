// The ways to take one declaration out of a Luau text. Which of them is right is for evaluation to say.
import { nameOf, readLiteral, valueNode } from './literals.ts';
import {
  argumentsOf,
  callsAt,
  lineStart,
  type Node,
  partsOf,
  type Splice,
  startsLine,
} from './syntax.ts';
import { removeEntry, Unsafe } from './tables.ts';

/** Of the entries that do not look like the key, as `show_hidden` does not. Each costs a run of the config. */
const MOST_GUESSES = 24;
const REPEATED = /^(for_|while_|repeat_|function_de)/;

const isTable = ({ type }: Node): boolean => type === 'table_constructor';

/** Whether a name, as a config might spell it, is this key or the end of it. */
function spells(key: string, name: unknown): boolean {
  if (typeof name !== 'string' && typeof name !== 'number') return false;
  const [whole, word] = [key.toLowerCase(), String(name).toLowerCase()];
  const endings = [`:${word}`, `/${word.replaceAll('~', '~0').replaceAll('/', '~1')}`];
  return (
    whole === word || endings.some((ending) => whole.endsWith(ending)) || word.endsWith(`/${whole}`)
  );
}

/** By its name, by its text in a list, or by an id that is its value. */
function entryNames(key: string, entry: Node): boolean {
  const [name, value] = [nameOf(entry), valueNode(entry)];
  if (name !== undefined)
    return spells(key, name) || (value.type === 'number' && value.text === key);
  return spells(key, readLiteral(value));
}

/** A call that is a whole statement, and that does not run again and again for other arguments. */
function isCuttable(call: Node): boolean {
  if (call.parent?.type !== 'chunk' && call.parent?.type !== 'block') return false;
  const [first] = argumentsOf(call);
  if (first && readLiteral(first) !== undefined) return true;
  for (let above: Node | null = call.parent; above; above = above.parent) {
    if (REPEATED.test(above.type)) return false;
  }
  return true;
}

/** A comment beside the statement stays. A line that is left empty goes, and so does a doubled gap. */
function statementCut(text: string, call: Node): Splice[] {
  const [rest = ''] = /^;?[ \t]*(\r?\n|$)?/.exec(text.slice(call.endIndex)) ?? [];
  const end = call.endIndex + rest.length;
  const endsLine = rest.endsWith('\n') || end === text.length;
  if (!endsLine) return [{ start: call.startIndex, end, text: '' }];
  if (!startsLine(text, call)) return [{ start: call.startIndex, end: call.endIndex, text: '' }];
  const start = lineStart(text, call.startIndex);
  const gapAbove = /(?<=\n)\r?\n$/.exec(text.slice(0, start).slice(-4))?.[0] ?? '';
  const isGapBelow = /^(\r?\n|$)/.test(text.slice(end, end + 2));
  return [{ start: start - (isGapBelow ? gapAbove.length : 0), end, text: '' }];
}

function entryCuts(text: string, entries: readonly Node[]): Splice[][] {
  return entries.flatMap((entry) => {
    try {
      return [removeEntry({ text }, entry)];
    } catch (error) {
      if (error instanceof Unsafe) return [];
      throw error;
    }
  });
}

/** For the declaration of `key` that a call on this line made, the likeliest first. */
export function cutsFor(text: string, chunk: Node, line: number, key: string): Splice[][] {
  const row = line - 1;
  const calls = callsAt(chunk, row).filter(
    (call) => call.childForFieldName('name')?.endPosition.row === row,
  );
  const entries = calls.flatMap(argumentsOf).filter(isTable).flatMap(partsOf);
  // A call whose last argument has only this entry would be left with nothing to say.
  const isAlone = ({ parent: table }: Node): boolean =>
    !!table && partsOf(table).length === 1 && !table.nextNamedSibling;
  const inner = entries.map(valueNode).filter(isTable).flatMap(partsOf);
  const named = [...entries, ...inner].filter((entry) => entryNames(key, entry));
  const statements = (among: readonly Node[]): Splice[][] =>
    among.filter(isCuttable).map((call) => statementCut(text, call));

  // The call may be in a loop over a list, or in a function of the config's own.
  const isItem = (entry: Node): boolean => nameOf(entry) === undefined && entryNames(key, entry);
  const isGivenKey = (call: Node): boolean =>
    argumentsOf(call)
      .slice(0, 1)
      .some((first) => spells(key, readLiteral(first)));
  return [
    ...entryCuts(
      text,
      named.filter((entry) => !isAlone(entry)),
    ),
    ...statements(calls),
    ...entryCuts(
      text,
      chunk.descendantsOfType('table_constructor').flatMap(partsOf).filter(isItem),
    ),
    ...statements(chunk.descendantsOfType('function_call').filter(isGivenKey)),
    ...entryCuts(text, entries.slice(0, MOST_GUESSES)),
  ];
}
