// Every repeat here is bounded, or starts only where a word does, so a line takes linear time.
import { isSecretUnder, MAY_NAME_A_SECRET, saysPublic } from './names.ts';
import { isLiteral, looksIssued, looksMixed, looksRandom } from './values.ts';

const NAME = /(?<![\w.-]|public )[\w.-]{3,100}/gi;
const JOINS = [
  // Shells, JSON, YAML, TOML, INI and most languages.
  /(\\?["'])?\]?[ \t]{0,40}(?<sign>=>|[:?]?=|:)[ \t]{0,40}/,
  // Property lists, XML attributes and elements.
  /<\/key><string>|" value=|>/,
  // Flags, fish, Lisp, `defaults write`, and a function's arguments.
  /(["'],?)?[ \t]{1,40}(-string )?/,
];
const VALUE =
  /\\?"(?<double>[^"]{1,300}?)\\?"|'(?<single>[^']{1,300})'|["']?(?<bare>[^\s"'`<\\;,]{1,300})/;
const JOINED_VALUE = new RegExp(
  `(?:${JOINS.map(({ source }) => source).join('|')})(?:${VALUE.source})`,
  'y',
);
/** What stands before the name in a line that does nothing but set it. */
const SETS = /^\s*(export |setenv |set (-\w+ )*)?$/;
/** A call, an index or a member: code that fetches the value. */
const CODE = /^[A-Za-z_][\w.:]*[([\]]|^[a-z_]+\d?(\.[A-Za-z_]+\d?)+\)*$/;

/** The value that follows a name, if it is a secret. */
function secretAfter(line: string, name: string, start: number): string | undefined {
  JOINED_VALUE.lastIndex = start + name.length;
  const { sign, double, single, bare } = JOINED_VALUE.exec(line)?.groups ?? {};
  const end = JOINED_VALUE.lastIndex;
  if (bare !== undefined && CODE.test(bare)) return undefined;
  const value = bare?.replace(/&\w+=.*/, '') ?? double ?? single ?? '';
  const isWholeLine = end === line.length && start < 40 && SETS.test(line.slice(0, start));
  const isData =
    bare === undefined ? sign !== undefined : isWholeLine || line.startsWith('</', end);
  return isSecretUnder(name, value, isData) ? value : undefined;
}

/** The values that are set under a name that says they are secret. */
export function namedSecrets(line: string): string[] {
  if (!MAY_NAME_A_SECRET.test(line)) return [];
  return Array.from(line.matchAll(NAME)).flatMap(
    ({ 0: name, index }) => (MAY_NAME_A_SECRET.test(name) && secretAfter(line, name, index)) || [],
  );
}

const ASSIGNMENT = /(?<![\w.-])(?:--?[a-z][\w-]{2,60}(?=[= ])|[\w.-]{3,100}(?==))/gi;

/** Those of `namedSecrets` that a command line would have, as `NAME=value` or `--name value`. */
export function assignedSecrets(line: string): string[] {
  if (!MAY_NAME_A_SECRET.test(line)) return [];
  return Array.from(line.matchAll(ASSIGNMENT)).flatMap(
    ({ 0: name, index }) => secretAfter(line, name, index) ?? [],
  );
}

/** Formats in which a value's place makes it a secret, each with what else it must look like. */
const PLACES: readonly (readonly [place: RegExp, fits?: (value: string) => boolean])[] = [
  // An address with a password, or with a token for its user.
  [/:\/\/[^\s/:@"']{0,100}:([^\s/@"']{3,300})@[\w[]/g],
  // The same in an identity, where a slash is `~1`.
  [/:~1~1[^\s/:@"']{0,100}:([^\s/@"']{3,300})@[\w[]/g],
  [/https:(?:\/\/|~1~1)([\w-]{20,300})(?::x-oauth-basic)?@/g, looksIssued],
  // netrc and authinfo.
  [
    /^\s*(?:machine \S+|default|login \S+)(?: (?:login|user|port|account) \S+){0,3} password (\S{3,300})/g,
  ],
  // pgpass.
  [/^[\w.*/-]{1,100}:(?:\d{4,5}|\*):[\w*-]{1,64}:[\w.@*-]{1,64}:((?:\\.|[^\s:\\]){3,300})$/g],
  [
    /\b(?:Bearer|[Aa]uthorization["']?: ?["']?(?:[Bb]asic|bearer|[Tt]oken)) ([\w+/=.~-]{12,300})/g,
    looksIssued,
  ],
  // An app password, as Google shows one.
  [/[Pp]ass(?:word)? ?[=:] ?((?:[a-z]{4} ){3}[a-z]{4})$/g],
  [/\bsshpass -p ?["']?([^\s"']{3,300})/g, looksMixed],
  // curl, on a command line or in its own file.
  [/(?:\s-u|--user|^(?:proxy-)?user ?=) ?["']?[\w.@-]{1,64}:([^\s"':]{3,300})/g, looksMixed],
];

export function placedSecrets(line: string): string[] {
  const spaced = line.replace(/[ \t]{2,}|\t/g, ' ');
  return PLACES.filter(([place]) => spaced.search(place) >= 0).flatMap(
    ([place, fits = () => true]) =>
      Array.from(spaced.matchAll(place), ([, value = '']) => value).filter(
        (value) => isLiteral(value) && fits(value),
      ),
  );
}

/** A whole word: not a part of an address or a path, nor a run so long that it is embedded data. */
const LONG_WORD = /(?<=^|[\s"'=>]|\\n)[\w+][\w+/-]{27,127}={0,2}(?=$|[\s"'<,;\\])/g;
/** How much of the line before a word may explain it. */
const LEAD = 48;

/** What each of `PLACES` and `LONG_WORD` has somewhere in it, unless it has a name that says it is secret. */
const MAY_BE_PLACED = /@|:(?:\d{4,5}|\*):|\s-u|user|(?<![\w+/-])[\w+/-]{28}/;

/** One quick look at a text or a line. If it is false, no other function here finds anything there. */
export function mayBeSecret(text: string): boolean {
  return MAY_NAME_A_SECRET.test(text) || MAY_BE_PLACED.test(text);
}

/** The words that are random, with nothing just before them to say why. */
export function randomWords(line: string): string[] {
  if (line.search(LONG_WORD) < 0) return [];
  return Array.from(line.matchAll(LONG_WORD)).flatMap(({ 0: word, index }) =>
    looksRandom(word) && !saysPublic(line.slice(Math.max(0, index - LEAD), index)) ? word : [],
  );
}
