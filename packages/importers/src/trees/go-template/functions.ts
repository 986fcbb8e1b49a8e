// The functions of Go and of sprig that need nothing but their arguments. One that gives
// `undefined` was handed something that it cannot work with.
import { posix } from 'node:path';
import { allOf, anyOf, type Condition, factIs, not } from '@niwa/model';
import {
  aroundFact,
  asked,
  type Datum,
  isScalar,
  isSequence,
  isTable,
  Live,
  PartlyKnown,
  partsOf,
  plain,
  truthOf,
  Unknown,
  VaryingList,
} from './values.ts';
import { appended, casesOf, firstOf, joined } from './varying.ts';

export type Builtin = (...args: Datum[]) => Datum | undefined;

const isText = (datum: Datum): datum is string => typeof datum === 'string';
const isAsked = (datum: Datum): boolean => datum instanceof Live;

const WIDEST_INDENT = 100;

function ofTexts(compute: (...texts: string[]) => Datum): Builtin {
  return (...args) => {
    const texts = args.map(plain);
    return texts.length === compute.length && texts.every(isText) ? compute(...texts) : undefined;
  };
}

function ofNumbers(compare: (a: number, b: number) => boolean): Builtin {
  return (...args) => {
    const [a, b] = args.map(plain);
    return typeof a === 'number' && typeof b === 'number' ? compare(a, b) : undefined;
  };
}

function ofScalars(compute: (items: (string | number | boolean)[]) => Datum): Builtin {
  return (list = null) => {
    const items = plain(list);
    return isSequence(items) && items.every(isScalar) ? compute([...items]) : undefined;
  };
}

function joinedText(args: readonly (Datum | undefined)[]): Datum | undefined {
  const parts = args.map(partsOf);
  return parts.every((each) => each !== undefined) ? new Live(...parts.flat()) : undefined;
}

function equal(first: Datum, second: Datum): Condition | undefined {
  const [a, b] = [plain(first), plain(second)];
  if (isScalar(a) && isScalar(b)) return a === b;
  const [live, text] = a instanceof Live ? [a, b] : [b, a];
  const around = live instanceof Live ? aroundFact(live) : undefined;
  if (!around || !isText(text)) return undefined;
  const { before, fact, after } = around;
  if (!text.startsWith(before) || !text.slice(before.length).endsWith(after)) return false;
  const value = text.slice(before.length, text.length - after.length);
  return factIs(fact, fact === 'arch' && value === 'amd64' ? 'x86_64' : value);
}

/** Looks for a word in a text, or at its start. The text may end in the machine's name or distribution. */
function search(atStart: boolean): Builtin {
  return (wanted = null, given = null) => {
    const [part, text] = [plain(wanted), plain(given)];
    if (!isText(part)) return undefined;
    const isIn = (known: string): boolean =>
      atStart ? known.startsWith(part) : known.includes(part);
    if (isText(text)) return isIn(text);
    const { before = '', fact, after } = (text instanceof Live && aroundFact(text)) || {};
    if (isIn(before)) return true;
    if ((fact !== 'name' && fact !== 'distro') || after || !/^[\w-]+$/.test(part)) return undefined;
    // The word may begin in what is known, and go on into the fact.
    const begun = Array.from(part, (_, at) => part.slice(0, at)).filter((head) =>
      atStart ? before === head : before.endsWith(head),
    );
    const likes = begun.map((head) => `${head || atStart ? '' : '*'}${part.slice(head.length)}*`);
    return asked(anyOf(...likes.map((like) => ({ fact, like }))));
  };
}

const eq: Builtin = (first = null, ...others) => {
  const answers = others.map((other) => equal(first, other));
  return answers.every((each) => each !== undefined) ? asked(anyOf(...answers)) : undefined;
};

const negation: Builtin = (datum = null) => {
  const truth = truthOf(datum);
  return truth instanceof Unknown ? truth : asked(not(truth));
};

/** `and` and `or` give the argument that settles them, and one that does makes the unknown ones moot. */
function logical(settles: boolean, join: typeof allOf): Builtin {
  return (...args) => {
    const truths = args.map(truthOf);
    const open = truths.findIndex((truth) => truth !== !settles);
    if (open < 0 || truths[open] === settles) return args.at(open);
    const whole = join(
      ...truths.filter((truth): truth is Condition => !(truth instanceof Unknown)),
    );
    const unknown = truths.find((truth) => truth instanceof Unknown);
    return whole === settles || !unknown ? asked(whole, args) : unknown;
  };
}

const quote: Builtin = (datum = null, more) => {
  const value = plain(datum);
  if (more !== undefined) return undefined;
  if (
    value instanceof Live &&
    value.parts.some((part) => typeof part !== 'string' && part.isSecret)
  )
    return undefined;
  const texts = partsOf(value)?.filter((part) => typeof part === 'string') ?? [];
  if (!texts.some((text) => /["\\\p{C}]/u.test(text))) return joinedText(['"', datum, '"']);
  return isText(value) && !/[^\P{C}\n\t\r]/u.test(value) ? JSON.stringify(value) : undefined;
};

const printf: Builtin = (format = null, ...args) => {
  const text = plain(format);
  if (!isText(text)) return undefined;
  return joinedText(
    text.split(/(%.)/s).map((piece, at) => {
      if (at % 2 === 0 || piece === '%%') return piece.replace('%%', '%');
      if (piece === '%q') return quote(args.shift() ?? null);
      return /[svd]/.test(piece) ? args.shift() : undefined;
    }),
  );
};

const joinPath: Builtin = (first = null, ...others) => {
  const names = others.map(plain);
  if (!names.every(isText)) return undefined;
  const head = plain(first);
  const rest = posix.join('.', ...names).replace(/\/$/, '');
  if (isText(head)) return posix.join(head, rest);
  return rest.startsWith('..') ? undefined : joinedText([first, rest === '.' ? '' : `/${rest}`]);
};

const append: Builtin = (list, item = null) => {
  if (list instanceof VaryingList) return appended(list, item);
  return isSequence(list) ? [...list, item] : undefined;
};

const join: Builtin = (mark = '', list = null) => {
  if (list instanceof VaryingList) return joined(mark, list);
  return isSequence(list) ? joinedText(list.flatMap((item) => [mark, item]).slice(1)) : undefined;
};

const isAnyText = (datum: Datum): boolean => isText(plain(datum)) || plain(datum) instanceof Live;

const toStrings: Builtin = (list = null) =>
  list instanceof VaryingList && list.items.every(({ item }) => isAnyText(item))
    ? list
    : ofScalars((items) => items.map(String))(list);

/** A fact has no space around it, and a secret is read without its line end. */
const trim: Builtin = (datum = null) => {
  const value = plain(datum);
  if (isText(value)) return value === value.trim() ? datum : value.trim();
  if (!(value instanceof Live)) return undefined;
  const parts = value.parts.map((part) => plain(new Live(part)));
  const [first, last] = [parts.findIndex(isAsked), parts.findLastIndex(isAsked)];
  const [before, after] = [parts.slice(0, first).join(''), parts.slice(last + 1).join('')];
  const all = [before.trimStart(), ...value.parts.slice(first, last + 1), after.trimEnd()];
  return new Live(...all.filter((part) => part !== ''));
};

const indent: Builtin = (width = null, text = null) => {
  const count = plain(width);
  if (typeof count !== 'number' || !(count >= 0 && count <= WIDEST_INDENT)) return undefined;
  return ofTexts((lines) => ' '.repeat(count) + lines.replaceAll('\n', `\n${' '.repeat(count)}`))(
    text,
  );
};

const index: Builtin = (from = null, ...keys) =>
  keys.map(plain).reduce<Datum | undefined>((at, key) => {
    if (isSequence(at) && typeof key === 'number') return at[key];
    if (!isTable(at) || !isText(key)) return undefined;
    return Object.hasOwn(at, key) ? at[key] : null;
  }, from);

function choose(test: Datum, yes: Datum, no: Datum): Datum | undefined {
  const truth = truthOf(test);
  if (typeof truth !== 'boolean') return undefined;
  return truth ? yes : no;
}

/** What looking one of its known fields up in a table comes to. */
export function lookUp(
  name: string,
  [table, key = null, more]: readonly Datum[],
): Datum | undefined {
  if (!(table instanceof PartlyKnown) || more !== undefined) return undefined;
  const field = index(table.fields, key) ?? undefined;
  if (name === 'hasKey') return field && asked(truthOf(field));
  return name === 'get' || name === 'index' ? field : undefined;
}

/** A function's value, machine by machine if it cannot take an argument that varies. */
export function applied(builtin: Builtin, args: readonly Datum[]): Datum | undefined {
  const value = builtin(...args);
  const at = value === undefined ? args.findIndex(casesOf) : -1;
  const cases = at < 0 ? undefined : casesOf(args[at] ?? null);
  if (!cases) return value;
  return firstOf(cases.map((each) => ({ ...each, item: builtin(...args.with(at, each.item)) })));
}

/** These two are handed unknown arguments too. */
export const LOGICAL: Readonly<Record<string, Builtin>> = {
  and: logical(false, allOf),
  or: logical(true, anyOf),
};

export const FUNCTIONS: Readonly<Record<string, Builtin>> = {
  eq,
  ne(a = null, b = null) {
    const same = equal(a, b);
    return same === undefined ? undefined : asked(not(same));
  },
  lt: ofNumbers((a, b) => a < b),
  le: ofNumbers((a, b) => a <= b),
  gt: ofNumbers((a, b) => a > b),
  ge: ofNumbers((a, b) => a >= b),
  not: negation,
  empty: negation,
  default: (fallback = null, value = null) => choose(value, value, fallback),
  ternary: (yes = null, no = null, test = null) => choose(test, yes, no),

  quote,
  printf,
  joinPath,
  squote: (datum) => joinedText(["'", datum, "'"]),
  trim,
  indent,
  nindent: (...args) => joinedText(['\n', indent(...args)]),
  // Go puts a space between two that are not texts.
  print: (...args) => (args.every(isAnyText) ? joinedText(args) : undefined),
  base: ofTexts((path) => posix.basename(path) || (path ? '/' : '.')),
  b64enc: ofTexts((text) => Buffer.from(text).toString('base64')),
  lower: ofTexts((text) => text.toLowerCase()),
  upper: ofTexts((text) => text.toUpperCase()),
  contains: search(false),
  hasPrefix: search(true),
  hasSuffix: ofTexts((part, text) => text.endsWith(part)),
  trimPrefix: ofTexts((part, text) => (text.startsWith(part) ? text.slice(part.length) : text)),
  trimSuffix: ofTexts((part, text) =>
    text.endsWith(part) ? text.slice(0, text.length - part.length) : text,
  ),
  replace: ofTexts((old, fresh, text) => text.split(old).join(fresh)),
  splitList: ofTexts((mark, text) => text.split(mark)),
  split: ofTexts((mark, text) =>
    Object.fromEntries(text.split(mark).map((part, at) => [`_${at}`, part])),
  ),

  list: (...items) => items,
  len: (list) => (isSequence(list) ? list.length : undefined),
  append,
  mustAppend: append,
  concat: (...lists) => (lists.every(isSequence) ? lists.flat() : undefined),
  uniq: ofScalars((items) => [...new Set(items)]),
  toStrings,
  sortAlpha: ofScalars((items) => items.map(String).sort()),
  join,
  has: (item = null, list = null) => (isSequence(list) ? eq(item, ...list) : undefined),

  index,
  get: (table = null, key = null) => (isTable(table) ? (index(table, key) ?? '') : undefined),
  hasKey: (table, key = null) =>
    isTable(table) ? ofTexts((name) => Object.hasOwn(table, name))(key) : undefined,
  dict: (...args) =>
    Object.fromEntries(args.flatMap((key, at) => (at % 2 ? [] : [[plain(key), args[at + 1]]]))),
};
