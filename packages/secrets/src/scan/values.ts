/** These say where a secret is, and do not hold it. */
const REFERENCES = [
  // A variable, a command, a pipe, a redirection or a template.
  /^[$`<({[|]|^\d?>|^[%@].*[%@]$|\$[({]|\$[A-Z_]{3}|[{#%]\{|%[s(]/,
  // A path.
  /^(~|\.\.?)\/|^\/[\w.-]+\/[a-z.]|\.(pem|key|p12|gpg|age|json|txt|ya?ml)$/,
  // An address such as op://, a lookup, a YAML tag, or a value that sops has sealed.
  /^(\w+:\/\/|(env|file|cmd|keyring):|!\w+( |$)|ENC\[)/,
];
const PLACEHOLDER =
  /passw(or)?d|secret|token|api.?key|example|sample|dummy|placeholder|redacted|change.?(me|it|this)|replace|(^|[^a-z])(your|todo|fixme|here|pass|pwd|foo|test|fake)([^a-z]|$)|x{5}|\*{3}|\.{3}|…|^(?<filler>.)\k<filler>*$/i;
/** What a setting about passwords is set to. */
const SETTING =
  /^(true|false|none|null|undefined|default|required|optional|enabled|disabled|always|never|prompt|hidden|string|boolean|keyring|keychain|osxkeychain|encrypted|plaintext|ignore)$/i;
/** zsh colours a token of the command line with one, such as `fg=9,bold`. */
const STYLE = /^[fb]g=#?\w{1,8}(,([fb]g=#?\w{1,8}|[a-z]{1,9}))*$/;

const ENDS_IN_UUID = /^[A-Za-z_.-]*[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
const WORD = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g;
const LONGEST_WORD = 15;
const MOST_WORD_SHARE = 0.7;
const MOST_BITS_PER_CHARACTER = 4.3;

/** Whether it is written out, and is not what documentation puts in a secret's place. */
export function isLiteral(value: string): boolean {
  return ![...REFERENCES, PLACEHOLDER, SETTING, STYLE].some((pattern) => pattern.test(value));
}

function isSpeakable(word: string): boolean {
  const fits = word.length >= 3 && word.length <= LONGEST_WORD;
  return fits && /[aeiouy]/i.test(word) && !/[^aeiouy]{5}|^[a-f]+$/i.test(word);
}

/** The share of its letters and digits that are in something like a word. */
function wordShare(value: string): number {
  const words = value.match(WORD)?.filter(isSpeakable) ?? [];
  return words.join('').length / value.replace(/[^a-z\d]/gi, '').length;
}

/** Whether a program could have issued it: hex, a UUID, base64 and the like. */
export function looksIssued(value: string): boolean {
  const shapes = [/^[\w+/=.~:|-]{16,}$/, /[a-z\d]{8}/i, /[a-z]/i];
  return shapes.every((shape) => shape.test(value)) && wordShare(value) < MOST_WORD_SHARE;
}

/** Whether it has letters and digits, which few names in code do and most secrets do. */
export function looksMixed(value: string): boolean {
  return /^\S{7,}$/.test(value) && /[a-z]/i.test(value) && /\d/.test(value);
}

/** Whether it is `user:password` in base64, as Docker and npm keep a login. */
export function looksLikeLogin(value: string): boolean {
  if (!/^[\w+/]+=?=?$/.test(value)) return false;
  return /^[\w.@-]{2,}:[!-~]{3,}$/.test(Buffer.from(value, 'base64').toString());
}

/** Whether it is an SSH or age public key, a hash that names its algorithm, or a PGP key's id. */
export function looksPublic(value: string): boolean {
  return /^(AAAA[B-I]|age1|sha\d+[-:]|(0x)?([\dA-F]{16}|[\dA-F]{40})\b)/.test(value);
}

function bitsPerCharacter(value: string): number {
  const counts = new Map<string, number>();
  for (const character of value) counts.set(character, (counts.get(character) ?? 0) + 1);
  const shares = [...counts.values()].map((count) => count / value.length);
  return -shares.reduce((sum, share) => sum + share * Math.log2(share), 0);
}

/** Whether it is suspect with no name to go by. Hex never is: it is nearly always a hash. */
export function looksRandom(value: string): boolean {
  return (
    [/[a-z]/, /[A-Z]/, /\d/].every((kind) => kind.test(value)) &&
    !looksPublic(value) &&
    !ENDS_IN_UUID.test(value) &&
    !/abcdef|ABCDEF|012345/.test(value) &&
    bitsPerCharacter(value) > MOST_BITS_PER_CHARACTER &&
    looksIssued(value)
  );
}
