// The two spellings of a template: a file's `{{ name }}` with sections, and `niwa.render`'s `{name}`.

export interface Text {
  readonly type: 'text';
  /** As it is rendered, without its escapes. */
  readonly text: string;
}

export interface Tag {
  readonly type: 'value' | 'if' | 'unless' | 'end';
  readonly name: string;
  /** As it is written. For a section tag that is `alone`, its whole line. */
  readonly source: string;
  readonly alone?: boolean;
  /** Its offset in the template. */
  readonly at: number;
}

export type Piece = Text | Tag;

/** `spell` gives back the very text that `parse` was given. */
export interface Syntax {
  parse(template: string): Piece[];
  /** Nothing, when it has no way to write some of the text. No two texts may be neighbours. */
  spell(pieces: readonly Piece[]): string | undefined;
}

export const BOM = '\uFEFF';
export const NAME = /^[A-Za-z_]\w*$/;

const TAG = /(?<!\\)(\\*)(\{\{[ \t]*(?:([#^/])[ \t]*)?([A-Za-z_]\w*)[ \t]*\}\})/g;
const REST_OF_LINE = /[ \t]*(?:\r?\n|$)/y;
const SECTIONS: Readonly<Record<string, Tag['type']>> = { '#': 'if', '^': 'unless', '/': 'end' };

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length;
}

/** The span of a tag's line, if nothing else is on it. */
function ownLine(template: string, from: number, to: number): [number, number] | undefined {
  let start = from;
  while (template[start - 1] === ' ' || template[start - 1] === '\t') start--;
  const isFirst = start === 0 || (start === 1 && template[0] === BOM);
  if (!isFirst && template[start - 1] !== '\n') return undefined;
  REST_OF_LINE.lastIndex = to;
  return REST_OF_LINE.test(template) ? [start, REST_OF_LINE.lastIndex] : undefined;
}

/** Backslashes count only just before a tag: two stand for one, and one more makes the tag text. */
export const FILE_SYNTAX: Syntax = {
  parse(template) {
    const pieces: Piece[] = [];
    let [text, done] = ['', 0];
    for (const match of template.matchAll(TAG)) {
      const [whole, slashes = '', tag = '', sign = '', name = ''] = match;
      const line = sign
        ? ownLine(template, match.index + slashes.length, match.index + whole.length)
        : undefined;
      const [start, end] = line ?? [match.index, match.index + whole.length];
      text += template.slice(done, start) + '\\'.repeat(slashes.length >> 1);
      done = end;
      if (slashes.length % 2 === 1) {
        text += tag;
        continue;
      }
      const source = line ? template.slice(start, end) : tag;
      const type = SECTIONS[sign] ?? 'value';
      pieces.push({ type: 'text', text }, { type, name, source, alone: !!line, at: match.index });
      text = '';
    }
    return [...pieces, { type: 'text', text: text + template.slice(done) }];
  },
  spell: (pieces) =>
    pieces
      .map((piece, index) => {
        if (piece.type !== 'text') return piece.source;
        const text = piece.text.replace(TAG, '$1\\$&');
        return index + 1 < pieces.length ? text.replace(/(?<!\\)\\+$/, '$&$&') : text;
      })
      .join(''),
};

/** It has no escape, so its text can hold no `{`, nor a `}` after the last name. */
export const INLINE_SYNTAX: Syntax = {
  parse(template) {
    let at = 0;
    return template.split(/(\{\w+\})/).map((source, index): Piece => {
      at += source.length;
      return index % 2 === 0
        ? { type: 'text', text: source }
        : { type: 'value', name: source.slice(1, -1), source, at: at - source.length };
    });
  },
  spell(pieces) {
    const isStray = (piece: Piece, index: number): boolean =>
      piece.type === 'text' && (index + 1 < pieces.length ? /\{/ : /[{}]/).test(piece.text);
    return pieces.some(isStray)
      ? undefined
      : pieces.map((piece) => (piece.type === 'text' ? piece.text : piece.source)).join('');
  },
};

export interface Mistake {
  readonly tag: Tag;
  readonly message: string;
  readonly remedy: string;
}

/** Sections that are off count too, so that a slip shows on the machine where it is made. */
export function mistakesIn(pieces: readonly Piece[], names: ReadonlySet<string>): Mistake[] {
  const mistakes: Mistake[] = [];
  const open: Tag[] = [];
  const note = (tag: Tag, what: string, remedy: string): void => {
    const written = tag.source.trim();
    const asText = `If it is only text, write \\${written}.`;
    mistakes.push({ tag, message: `${written} ${what}`, remedy: `${remedy} ${asText}` });
  };
  for (const tag of pieces) {
    if (tag.type === 'text') continue;
    if (tag.type === 'end') {
      const inner = open.pop();
      if (!inner) note(tag, 'ends no section', `Start one with {{#${tag.name}}}.`);
      else if (inner.name !== tag.name)
        note(tag, `does not end ${inner.source.trim()}`, `End that with {{/${inner.name}}}.`);
      continue;
    }
    if (tag.type !== 'value') open.push(tag);
    if (!names.has(tag.name))
      note(
        tag,
        'has no value',
        `Give "${tag.name}" in \`values\`: false will do, and nil will not.`,
      );
  }
  for (const tag of open) note(tag, 'is never ended', `End it with {{/${tag.name}}}.`);
  return mistakes;
}
