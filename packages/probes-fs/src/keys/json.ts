// JSON as programs really take it, with comments and trailing commas.
import { integer, orderedRecord, real, type Value } from '@niwa/model';
import * as jsonc from 'jsonc-parser';
import type { Path } from '../shared/address.ts';
import { Malformed } from '../shared/sharing.ts';
import { type Entry, editNode, type Node, nodeAt, reorderEntries } from './braces.ts';
import type { Duplicate, Sheet } from './format.ts';
import { endOfText, indentBefore, insertion, lineAt, refuseDepth } from './splices.ts';
import { JSON_SYNTAX, spread } from './syntax.ts';
import { literal as asWritten, isTable, NULL } from './values.ts';

function numberIn(text: string): Value {
  if (/^-?\d+$/.test(text)) return integer(BigInt(text));
  return Number.isFinite(Number(text)) ? real(Number(text)) : asWritten(text);
}

/** The one value of a text, if it has any. */
function nodeIn(text: string, duplicates: Duplicate[] = []): Node | undefined {
  const open: { start: number; entryStart: number; name: string; entries: Entry[] }[] = [];
  let root: Node | undefined;
  const begin = (start: number): void => {
    refuseDepth(text, start, open.length);
    open.push({ start, entryStart: -1, name: '0', entries: [] });
  };
  const add = (node: Node): void => {
    const holder = open.at(-1);
    if (!holder) root = node;
    else if (holder.entryStart >= 0)
      holder.entries.push({ name: holder.name, start: holder.entryStart, node });
    else holder.name = String(holder.entries.push({ name: holder.name, start: node.start, node }));
  };
  const close = (
    end: number,
    valueFrom: (entries: readonly Entry[], path: Path) => Value,
  ): void => {
    const { start = 0, entries = [] } = open.pop() ?? {};
    add({
      start,
      end: end + 1,
      entries,
      value: valueFrom(
        entries,
        open.map(({ name }) => name),
      ),
    });
  };

  jsonc.visit(
    text,
    {
      onObjectBegin: begin,
      onArrayBegin: begin,
      onObjectProperty: (name, entryStart) =>
        void Object.assign(open.at(-1) ?? {}, { name, entryStart }),
      onArrayEnd: (end) => close(end, (entries) => entries.map(({ node }) => node.value)),
      onObjectEnd: (end) =>
        close(end, (entries, path) => {
          const values = new Map<string, Value>();
          for (const { name, start, node } of entries) {
            if (values.has(name)) duplicates.push({ path: [...path, name], at: start });
            values.set(name, node.value);
          }
          return orderedRecord(values);
        }),
      onLiteralValue(value: string | number | boolean | null, start, length) {
        const end = start + length;
        add({
          start,
          end,
          value: typeof value === 'number' ? numberIn(text.slice(start, end)) : (value ?? NULL),
        });
      },
      onError(code, at) {
        const words = jsonc.printParseErrorCode(code).replace(/\B(?=[A-Z])/g, ' ');
        throw new Malformed(`it is not JSON (${words.toLowerCase()})`, lineAt(text, at));
      },
    },
    { allowTrailingComma: true, allowEmptyContent: true },
  );
  return root;
}

export function literal(text: string): Value {
  const node = nodeIn(text);
  if (!node) throw new Malformed('it is empty', 1);
  return node.value;
}

export function parse(text: string): Sheet {
  const duplicates: Duplicate[] = [];
  const root = nodeIn(text, duplicates);
  const value = root?.value ?? {};
  if (!isTable(value))
    throw new Malformed('it is not an object, so it has no keys', lineAt(text, root?.start ?? 0));
  const [first] = root?.entries ?? [];
  const step = (first && indentBefore(text, first.start)) || '  ';
  return {
    value,
    duplicates,
    reorder({ table, names }) {
      const node = nodeAt(root, table);
      return node ? reorderEntries(text, node, names) : [];
    },
    splices: (wanted) =>
      root
        ? editNode(text, root, wanted, { syntax: JSON_SYNTAX, step })
        : [insertion(endOfText(text), `\n${spread(JSON_SYNTAX, wanted, '', step)}`)],
  };
}
