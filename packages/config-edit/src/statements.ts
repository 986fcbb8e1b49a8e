import { type Form, field, sameValue, type Value } from '@niwa/model';
import { isLocal } from './compose.ts';
import { nameOf, readLiteral } from './literals.ts';
import { quote } from './quote.ts';
import {
  callsAt,
  endOfLine,
  insertion,
  type Node,
  type Parse,
  partsOf,
  type Splice,
  spliced,
  startsLine,
  startWithComments,
} from './syntax.ts';
import { joinList, replace, type Sheet, step, stepFields, Unsafe } from './tables.ts';

export const GET_API = 'local niwa = require("@niwa")';
/** Far more single edits than any one value needs. It only bounds the loop. */
const MOST_STEPS = 10_000;

/** The name that a statement gives to niwa's API, if that is what it does. */
function apiNameIn({ text }: Node): string | undefined {
  return /^local\s+(\w+)[^=]*=\s*require\s*\(?\s*["']@niwa["']\s*\)?$/.exec(text)?.[1];
}

function apiName(chunk: Node): string | undefined {
  return partsOf(chunk).map(apiNameIn).find(Boolean);
}

/** The one argument that says all of a form, for a form that has no more to it. */
function soleArgument({ args, item, fields, options, shared }: Form): Value | undefined {
  const all = [...args, ...(fields ? [fields] : [])];
  return all.length === 1 && item === undefined && !options && !shared ? all[0] : undefined;
}

/** Whether a form's value is a switch or a number at the end of its arguments. */
function endsInValue({ args, item, fields, options }: Form): boolean {
  return ['boolean', 'number'].includes(typeof args.at(-1)) && !(item ?? fields ?? options);
}

/** The last argument of a local function's call, unless an earlier one shows it to be another call. */
function lastArgument(given: readonly Node[], { args }: Form): Node[] {
  const fits = given.slice(0, -1).every((node, at) => (readLiteral(node) ?? args[at]) === args[at]);
  return fits && given.length === args.length ? given.slice(-1) : [];
}

/** Whether a call's options show that its table is about something else than a form's. */
function hasOtherScope(given: Node | undefined, { scopedBy = [], options }: Form): boolean {
  const own = given ? readLiteral(given) : {};
  const said = (all: Value | undefined, name: string): Value => field(all, name) ?? [];
  return (
    own !== undefined && scopedBy.some((name) => !sameValue(said(own, name), said(options, name)))
  );
}

/**
 * Of the calls that start on a line, the tables that a form's entries could go in, and the lone
 * arguments that its value could take the place of.
 */
function argumentsAt(chunk: Node, line: number, form: Form, ownStatement: boolean): Node[] {
  const { call, args, fields = {} } = form;
  const row = line - 1;
  return callsAt(chunk, row)
    .filter((node) => !node.hasError && (!ownStatement || node.parent?.type === 'chunk'))
    .flatMap((node) => {
      const [name, list] = [node.childForFieldName('name'), node.childForFieldName('arguments')];
      if (!name || !list || row < name.startPosition.row || name.endPosition.row < row) return [];
      const given = partsOf(list);
      if (isLocal(form)) return lastArgument(given, form);
      const named = name.text.split(/\W+/).at(-1) === call.split('.').at(-1);
      if (endsInValue(form)) return named && given.length === args.length ? given.slice(-1) : [];
      if (given.length === 1 && given[0]?.type === 'string')
        return named && soleArgument(form) !== undefined ? given : [];
      const table = given[args.length];
      if (table?.type !== 'table_constructor') return [];
      if (ownStatement && hasOtherScope(given[args.length + 1], form)) return [];
      // A call may go by another name, as after `local set = niwa.defaults`.
      const hasField =
        !ownStatement && partsOf(table).some((entry) => Object.hasOwn(fields, nameOf(entry) ?? ''));
      return named || hasField ? table : [];
    });
}

/**
 * Makes the `choice`th call on a line say what a form does. With `joining`, the call must be a
 * statement of the file itself: inside a condition or a function it would mean something else.
 */
export function editCall(
  parse: Parse,
  source: string,
  at: { line: number; choice: number; joining: boolean },
  form: Form,
): string | undefined {
  let text = source;
  for (let count = 0; count < MOST_STEPS; count++) {
    const splices = parse(text, (chunk): Splice[] | undefined => {
      const node = argumentsAt(chunk, at.line, form, at.joining)[at.choice];
      if (!node) return undefined;
      const sheet: Sheet = { text, api: apiName(chunk) ?? 'niwa', isOrdered: !!form.rankOf };
      const sole = node.type === 'string' ? soleArgument(form) : undefined;
      const whole = isLocal(form) || endsInValue(form) ? form.args.at(-1) : sole;
      if (whole !== undefined) return (node.type === 'nil' ? replace : step)(sheet, node, whole);
      return form.item === undefined
        ? stepFields(sheet, node, form.fields ?? {}, form)
        : joinList(sheet, node, form.item);
    });
    if (!splices) return undefined;
    if (splices.length === 0) return text;
    text = spliced(text, splices);
  }
  throw new Unsafe('its value is too long to edit');
}

/** Adds lines above a statement, or at the end of the file but above its `return`. */
function addLines(text: string, chunk: Node, lines: string, above?: Node): string {
  const next = above ?? partsOf(chunk).find(({ type }) => type === 'return_statement');
  if (next) return spliced(text, [insertion(startWithComments(text, next), `${lines}\n\n`)]);
  const newlines = /(?:\r?\n){0,2}$/.exec(text.slice(-4))?.[0].replaceAll('\r', '').length ?? 0;
  const gap = text.trim() === '' ? '' : '\n'.repeat(2 - newlines);
  return spliced(text, [insertion(text.length, `${gap}${lines}\n`)]);
}

export function appendStatement(
  parse: Parse,
  text: string,
  statement: (api: string) => string,
): string {
  return parse(text, (chunk) => {
    const api = apiName(chunk);
    return addLines(text, chunk, api ? statement(api) : `${GET_API}\n\n${statement('niwa')}`);
  });
}

/** The statement whose call starts on a line, if it has its lines to itself. */
function statementAt(text: string, chunk: Node, line: number): Node | undefined {
  return callsAt(chunk, line - 1).find(
    (call) =>
      call.startPosition.row === line - 1 &&
      /^(chunk|block)$/.test(call.parent?.type ?? '') &&
      startsLine(text, call),
  );
}

/** Adds a statement above the one on a line, unless that one is inside a condition or a function. */
export function insertStatement(
  parse: Parse,
  text: string,
  line: number,
  statement: (api: string) => string,
): string | undefined {
  return parse(text, (chunk) => {
    const [next, api] = [statementAt(text, chunk, line), apiName(chunk)];
    return api && next?.parent?.type === 'chunk'
      ? addLines(text, chunk, statement(api), next)
      : undefined;
  });
}

/** Moves the statement on one line, with its comments, above that on an earlier line of the same block. */
export function moveStatement(
  parse: Parse,
  text: string,
  from: number,
  to: number,
): string | undefined {
  return parse(text, (chunk) => {
    const [moving, next] = [statementAt(text, chunk, from), statementAt(text, chunk, to)];
    if (!moving || !next || to >= from || moving.parent?.id !== next.parent?.id) return undefined;
    const lineEnd = endOfLine(text, moving.nextSibling?.type === ';' ? moving.nextSibling : moving);
    if (lineEnd === undefined) return undefined;
    const [start, end] = [startWithComments(text, moving), lineEnd < 0 ? text.length : lineEnd];
    // It takes the line ends above it along, and so any blank line that set it apart.
    const [gap = ''] = /(?:\r?\n){1,2}$/.exec(text.slice(0, start).slice(-4)) ?? [];
    return spliced(text, [
      insertion(
        startWithComments(text, next),
        (text.slice(start, end) + gap).replaceAll('\r\n', '\n'),
      ),
      { start: start - gap.length, end, text: '' },
    ]);
  });
}

/** The host file must come last to be read as an override, so a `require` goes above it. */
export function addRequire(parse: Parse, text: string, ...modules: string[]): string {
  return parse(text, (chunk) => {
    const host = partsOf(chunk).find((statement) =>
      statement
        .descendantsOfType('function_call')
        .some((call) => /\.host\s*\(\s*\)$/.test(call.text)),
    );
    return addLines(
      text,
      chunk,
      modules.map((module) => `require(${quote(module)})`).join('\n'),
      host,
    );
  });
}

/** Makes a module load before all else that the file does. */
export function addFirstRequire(parse: Parse, text: string, module: string): string {
  return parse(text, (chunk) => {
    const first = partsOf(chunk).find((statement) => !apiNameIn(statement));
    return addLines(text, chunk, `require(${quote(module)})`, first);
  });
}
