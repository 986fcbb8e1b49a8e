import { isLiteral, looksIssued, looksLikeLogin, looksMixed, looksPublic } from './values.ts';

/** What a name says of its value: a person chose it, a service issued it, or it may be either or neither. */
type Role = 'password' | 'token' | 'hint';

/** These are matched against a name's words, in lower case, with `_` between them. */
const PASSWORD = /(pass_?(word|wd|phrase)|(^|_|ssh|smtp|imap)pass|_pwd?|(^|_)psk)$/;
const TOKEN =
  /(token|secret|(^|_)(pat|credentials?)|(api|access|secret|private|auth|licen[cs]e|master|encryption|preshared|account)_?key)$/;
const HINT = /(^|_)(password|secret|token|key|apikey|auth|oauth|bearer|cookie|session)(_|$)/;
const PUBLIC =
  /(^|_)(pub|public|publishable|pubkey|host_key|signing_key|default_key|gpg_key|pgp|recv|fingerprint|sha\d*|md5|hash|hashed|checksum|digest|integrity|certificate|signature|\w*uid|id|rev|commit)(_|$)/;

const SHORTEST_PASSWORD = 6;

/** Cheap, and true of every name that has a role. */
export const MAY_NAME_A_SECRET =
  /pass|pw|psk|token|secret|auth|pat(?![a-z])|credential|key|bearer|cookie|session/i;

function wordsOf(name: string): string {
  return name
    .replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|[^A-Za-z\d]+/g, '_')
    .toLowerCase();
}

/** Whether these words introduce something that is random and no secret. */
export function saysPublic(text: string): boolean {
  return PUBLIC.test(wordsOf(text));
}

function roleOf(name: string): Role | undefined {
  if (!MAY_NAME_A_SECRET.test(name)) return undefined;
  const words = wordsOf(name);
  if (/hashed|(^|_)pub(lic)?_(api_)?(key|token)$/.test(words)) return undefined;
  if (PASSWORD.test(words)) return 'password';
  if (TOKEN.test(words)) return 'token';
  return HINT.test(words) && !PUBLIC.test(words) ? 'hint' : undefined;
}

/** Whether a name leaves no doubt, as `token` does and `key` does not. */
export function namesACredential(name: string): boolean {
  const role = roleOf(name);
  return role === 'password' || role === 'token';
}

function suits(role: Role, value: string, isData: boolean): boolean {
  if (role === 'hint') return looksLikeLogin(value) || (looksIssued(value) && !looksPublic(value));
  const mayBeChosen = role === 'password' && isData && value.length >= SHORTEST_PASSWORD;
  return mayBeChosen || looksMixed(value) || looksIssued(value);
}

/** `isData` says that the value cannot be a word of prose or a name in a program. */
export function isSecretUnder(name: string, value: string, isData: boolean): boolean {
  const role = roleOf(name);
  return role !== undefined && suits(role, value, isData) && isLiteral(value);
}
