import fs from 'node:fs';
import type { Edit, Node, Parser, Point, Tree } from 'web-tree-sitter';

export type { Node };

/** Gives `use` a text's syntax tree, which lives only as long as that call. */
export type Parse = <T>(text: string, use: (chunk: Node) => T) => T;

/** A stretch of text and what takes its place. Offsets are string indices, as the tree's are. */
export interface Splice {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

let loaded: Promise<Parser> | undefined;

async function createParser(): Promise<Parser> {
  const { Language, Parser } = await import('web-tree-sitter');
  await Parser.init({
    wasmBinary: fs.readFileSync(new URL('../dist/web-tree-sitter.wasm', import.meta.url)),
  });
  const grammar = fs.readFileSync(new URL('../dist/tree-sitter-luau.wasm', import.meta.url));
  return new Parser().setLanguage(await Language.load(grammar));
}

export function firstDifference(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a.charCodeAt(at) === b.charCodeAt(at)) at++;
  return at;
}

export function pointAt(text: string, at: number): Point {
  let [row, start] = [0, 0];
  for (let end = text.indexOf('\n'); end >= 0 && end < at; end = text.indexOf('\n', start)) {
    row++;
    start = end + 1;
  }
  return { row, column: at - start };
}

/** The one stretch in which two texts differ. */
function editOf(old: string, text: string): ConstructorParameters<typeof Edit>[0] {
  const startIndex = firstDifference(old, text);
  let [oldEndIndex, newEndIndex] = [old.length, text.length];
  while (
    Math.min(oldEndIndex, newEndIndex) > startIndex &&
    old[oldEndIndex - 1] === text[newEndIndex - 1]
  ) {
    oldEndIndex--;
    newEndIndex--;
  }
  return {
    startIndex,
    oldEndIndex,
    newEndIndex,
    startPosition: pointAt(old, startIndex),
    oldEndPosition: pointAt(old, oldEndIndex),
    newEndPosition: pointAt(text, newEndIndex),
  };
}

/** Each text is mostly the last one with a small edit, and only what that touches is parsed again. */
let last: { readonly text: string; readonly tree: Tree } | undefined;

export async function loadParser(): Promise<Parse> {
  loaded ??= createParser();
  const parser = await loaded;
  const { Edit } = await import('web-tree-sitter');
  return (text, use) => {
    const earlier = last;
    last = undefined;
    earlier?.tree.edit(new Edit(editOf(earlier.text, text)));
    let tree = parser.parse(text, earlier?.tree);
    earlier?.tree.delete();
    // How the parser recovers from an error must not depend on what it has parsed before.
    if (earlier && tree?.rootNode.hasError) {
      tree.delete();
      tree = parser.parse(text);
    }
    if (!tree) throw new Error('the Luau grammar did not load');
    try {
      return use(tree.rootNode);
    } finally {
      keep(text, tree);
    }
  };
}

function keep(text: string, tree: Tree): void {
  last?.tree.delete();
  last = tree.rootNode.hasError ? undefined : { text, tree };
  if (!last) tree.delete();
}

export function insertion(at: number, text: string): Splice {
  return { start: at, end: at, text };
}

/** New text takes the file's own line ends. */
export function spliced(text: string, splices: readonly Splice[]): string {
  const ending = /\r?\n/.exec(text)?.[0] ?? '\n';
  const parts: string[] = [];
  let done = 0;
  for (const { start, end, text: added } of splices.toSorted((a, b) => a.start - b.start)) {
    parts.push(text.slice(done, start), added.replaceAll('\n', ending));
    done = Math.max(done, end);
  }
  return parts.join('') + text.slice(done);
}

export function lineStart(text: string, at: number): number {
  return Math.max(text.slice(0, at).lastIndexOf('\n') + 1, text.startsWith('\uFEFF') ? 1 : 0);
}

export function indentAt(text: string, at: number): string {
  return /^[ \t]*/.exec(text.slice(lineStart(text, at), at))?.[0] ?? '';
}

export function startsLine(text: string, { startIndex }: Node): boolean {
  return text.slice(lineStart(text, startIndex), startIndex).trim() === '';
}

/** A node's children, less its comments. */
export function partsOf(node: Node): Node[] {
  return node.namedChildren.filter((child) => child.type !== 'comment');
}

/** The calls that reach into a row, which counts from 0. */
export function callsAt(chunk: Node, row: number): Node[] {
  return chunk.descendantsOfType('function_call', { row, column: 0 }, { row: row + 1, column: 0 });
}

export function argumentsOf(call: Node): Node[] {
  return partsOf(call.childForFieldName('arguments') ?? call);
}

export function separatorAfter(node: Node): Node | undefined {
  let next = node.nextSibling;
  while (next?.type === 'comment') next = next.nextSibling;
  return next?.type === ',' || next?.type === ';' ? next : undefined;
}

/** Where a line's last comment ends, if only comments follow `node` on it. */
export function endOfLine(text: string, node: Node): number | undefined {
  let last = node;
  while (last.nextSibling?.startPosition.row === last.endPosition.row) {
    last = last.nextSibling;
    if (last.type !== 'comment') return undefined;
  }
  const lineEnd = text.indexOf('\n', last.endIndex);
  return text.charAt(lineEnd - 1) === '\r' ? lineEnd - 1 : lineEnd;
}

/** Where a statement or an entry starts, with the comment lines that introduce it. */
export function startWithComments(text: string, node: Node): number {
  let first = node;
  for (
    let above = first.previousSibling;
    above?.type === 'comment';
    above = first.previousSibling
  ) {
    const adjacent = above.endPosition.row + 1 >= first.startPosition.row;
    if (!adjacent || !startsLine(text, above) || above.text.startsWith('--!')) break;
    first = above;
  }
  return startsLine(text, first) ? lineStart(text, first.startIndex) : first.startIndex;
}
