// The ways in which programs write a text into a file.

type Escape = (text: string) => string;

const replacing =
  (characters: RegExp, by: (character: string) => string): Escape =>
  (text) =>
    text.replace(characters, by);

const hex = (character: string, digits: number): string =>
  character.charCodeAt(0).toString(16).padStart(digits, '0');
const unicodeEscape = (character: string): string => `\\u${hex(character, 4)}`;
const backslashed = (character: string): string => `\\${character}`;
const instead = (character: string, ...others: string[]): Escape[] =>
  others.map((other) => (text) => text.replaceAll(character, other));

/** Each format's own escape, and then each choice that its writers make. A writer takes one of a choice, or none. */
const FORMATS: readonly (readonly [always: Escape, ...choices: Escape[][]])[] = [
  // JSON. Apple and PHP escape a slash, Go what HTML reserves, and Python all that is not ASCII.
  [
    (text) => JSON.stringify(text).slice(1, -1),
    instead('/', '\\/'),
    [replacing(/[<>&]/g, unicodeEscape)],
    [replacing(/[^\0-~]/g, unicodeEscape)],
  ],
  // An address.
  [
    encodeURIComponent,
    [replacing(/[!'()*]/g, (character) => `%${hex(character, 2).toUpperCase()}`)],
    instead('%20', '+'),
    instead('%2F', '/'),
  ],
  // XML.
  [
    (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;'),
    instead('>', '&gt;'),
    instead('"', '&quot;'),
    instead("'", '&apos;', '&#39;', '&#x27;'),
  ],
  // Single quotes, in a shell and in YAML.
  [(text) => text, instead("'", "'\\''", `'"'"'`, "''")],
  // A shell's double quotes, and no quotes.
  [replacing(/["$\\`]/g, backslashed)],
  [replacing(/[ !"$&'()*;<>?[\\\]`{|}]/g, backslashed)],
  // A JSON Pointer, as in an identity.
  [(text) => text.replaceAll('~', '~0').replaceAll('/', '~1')],
];

function escaped(text: string): string[] {
  return FORMATS.flatMap(([always, ...choices]) =>
    choices.reduce(
      (texts, choice) => texts.flatMap((each) => [each, ...choice.map((made) => made(each))]),
      [always(text)],
    ),
  );
}

/** Inside a longer text, base64 spells a value in one of three ways. The edges depend on its neighbours. */
function inBase64(bytes: Buffer): string[] {
  return [0, 1, 2].map((skipped) => {
    const groups = Math.floor((bytes.length - skipped) / 3);
    return bytes.toString('base64', skipped, skipped + groups * 3);
  });
}

/** A text's usual escapes and encodings. Many are the text itself. */
export function spellingsOf(text: string): Buffer[] {
  const bytes = Buffer.from(text);
  const texts = [...escaped(text), ...inBase64(bytes), bytes.toString('hex')];
  // A binary property list has big-endian UTF-16 in the midst of other bytes.
  const utf16 = [Buffer.from(text, 'utf16le'), Buffer.from(text, 'utf16le').swap16()];
  return [...[...new Set(texts)].map((each) => Buffer.from(each)), ...utf16];
}
