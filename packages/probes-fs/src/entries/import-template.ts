import type { TemplatePart } from '@niwa/kind/importing';
import { type Dict, sameValue, type Value } from '@niwa/model';
import { FILE_SYNTAX, type Piece, type Tag } from '../template/syntax.ts';

/** Neighbouring texts as one, and none that is empty. */
function joined(parts: readonly TemplatePart[]): TemplatePart[] {
  const result: TemplatePart[] = [];
  for (const part of parts.filter((each) => each !== '')) {
    const last = result.at(-1);
    if (typeof part === 'string' && typeof last === 'string') result.splice(-1, 1, last + part);
    else result.push(part);
  }
  return result;
}

/** Moves a line end from the start of a section to its end, so that its tags get lines of their own. */
function byLines(given: readonly TemplatePart[]): TemplatePart[] {
  const startsLine = (part?: TemplatePart): part is string =>
    typeof part === 'string' && part.startsWith('\n');
  const turned = ([first, ...rest]: readonly TemplatePart[]): TemplatePart[] =>
    startsLine(first) ? [first.slice(1), ...rest, '\n'] : [];
  /** From the last part to the first. */
  const done: TemplatePart[] = [];
  for (const part of joined(given).reverse()) {
    if (typeof part === 'string' || !('body' in part)) {
      done.push(part);
      continue;
    }
    const [next, sides] = [done.at(-1), [part.body, part.otherwise].map(joined)];
    const turns = startsLine(next) && sides.every(([first]) => !first || startsLine(first));
    const [body = [], otherwise = []] = sides.map((side) => byLines(turns ? turned(side) : side));
    if (turns) done.splice(-1, 1, next.slice(1), { ...part, body, otherwise }, '\n');
    else done.push({ ...part, body, otherwise });
  }
  return joined(done.reverse());
}

/** A template's text and values. One name never stands for two values. */
export function spelt(parts: readonly TemplatePart[]): { text: string; values: Dict } {
  const values = new Map<string, Value>();
  const nameFor = (wanted: string, value: Value, count = 1): string => {
    const name = wanted.replace(/^(?=\d|$)/, '_') + (count > 1 ? `_${count}` : '');
    if (!sameValue(values.get(name) ?? value, value)) return nameFor(wanted, value, count + 1);
    values.set(name, value);
    return name;
  };
  const tag = (type: Tag['type'], name: string, source: string): Tag => ({
    type,
    name,
    source,
    at: 0,
  });
  const piecesOf = (part: TemplatePart): Piece[] => {
    if (typeof part === 'string') return [{ type: 'text', text: part }];
    if ('body' in part && part.body.length + part.otherwise.length === 0) return [];
    const name = nameFor(part.name, part.value);
    if (!('body' in part)) return [tag('value', name, `{{ ${name} }}`)];
    const side = (type: Tag['type'], sign: string, inner: readonly TemplatePart[]): Piece[] =>
      inner.length === 0
        ? []
        : [
            tag(type, name, `{{${sign}${name}}}`),
            ...inner.flatMap(piecesOf),
            tag('end', name, `{{/${name}}}`),
          ];
    return [...side('if', '#', part.body), ...side('unless', '^', part.otherwise)];
  };

  const pieces: Piece[] = [];
  /** What stands before this point on its line. */
  let lead = '';
  const flat = byLines(parts).flatMap(piecesOf);
  for (const [at, piece] of flat.entries()) {
    const last = pieces.at(-1);
    if (piece.type === 'text') {
      lead = (lead + piece.text).replace(/^.*\n/s, '');
      if (last?.type === 'text') pieces.splice(-1, 1, { ...last, text: last.text + piece.text });
      else pieces.push(piece);
    } else if (piece.type !== 'value' && lead === '') {
      pieces.push({ ...piece, source: `${piece.source}\n` });
    } else {
      // A tag with only an indent before it could be alone on its line, and would take that line.
      const guard = `{{#${piece.name}}}{{/${piece.name}}}`;
      const next = flat[at + 1] ?? { type: 'text', text: '' };
      const endsLine = next.type === 'text' && /^[ \t]*(\r?\n|$)/.test(next.text);
      const isAtRisk = piece.type !== 'value' && endsLine && /^\uFEFF?[ \t]*$/.test(lead);
      pieces.push(isAtRisk ? { ...piece, source: guard + piece.source } : piece);
      lead = piece.source;
    }
  }
  return { text: FILE_SYNTAX.spell(pieces) ?? '', values: Object.fromEntries(values) };
}
