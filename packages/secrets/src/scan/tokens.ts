/** How each issuer's tokens start, and enough of the rest to tell one from a variable's name. */
const SHAPES: Readonly<Record<string, RegExp>> = {
  '1Password': /ops_eyJ\w{20}/,
  Anthropic: /sk-ant-[\w-]{12}/,
  Atlassian: /ATATT3[\w-]{20}/,
  AWS: /AKIA[A-Z\d]{12}|ASIA[A-Z\d]{16}\b/,
  DigitalOcean: /do[opr]_v1_[a-f\d]{20}/,
  Docker: /dckr_pat_[\w-]{20}/,
  Doppler: /dp\.(pt|st|ct)\.[\w.]{30}/,
  GitHub: /gh[pousr]_[A-Za-z\d]{12}|github_pat_\w{12}/,
  GitLab: /gl(pat|ptt|rt|dt)-[\w-]{20}/,
  Google: /AIza[\w-]{35}|GOCSPX-[\w-]{20}|ya29\.[\w-]{30}/,
  Groq: /gsk_[A-Za-z\d]{40}/,
  'Hugging Face': /hf_[A-Za-z\d]{30}/,
  JWT: /eyJ[\w-]{10,400}\.eyJ[\w-]{10}/,
  Linear: /lin_api_[A-Za-z\d]{30}/,
  npm: /npm_[A-Za-z\d]{30}/,
  OpenAI: /sk-((proj|svcacct|admin|or-v1)-[\w-]{30}|[A-Za-z\d]{32})/,
  PyPI: /pypi-Ag[\w-]{30}/,
  RubyGems: /rubygems_[a-f\d]{30}/,
  SendGrid: /SG\.[\w-]{22}\.[\w-]{30}/,
  Slack: /xox[abeprs]-[\w-]{12}|xapp-\d-[\w-]{12}/,
  Stripe: /[sr]k_(live|test)_[A-Za-z\d]{20}|whsec_[A-Za-z\d]{20}/,
  Tailscale: /tskey-[a-z]{3,8}-[\w-]{20}/,
  Vault: /hv[sb]\.[\w-]{24}/,
  'Slack webhook': /hooks\.slack\.com\/services\/\w{8,14}\/\w{8,14}\/\w{20}/,
  'Discord webhook': /discord(app)?\.com\/api\/webhooks\/\d{15,22}\/[\w-]{30}/,
};

/** At the start of a word, which may be just after a quoted string's `\n` or `\t`, or a JSON Pointer's `~1`. */
const WORD_START = /(?:(?<![\w-])|(?<=\\[nrt]|:-|~1))/;
const ANY_SHAPE = new RegExp(
  Object.values(SHAPES)
    .map(({ source }) => source)
    .join('|'),
);
const TOKEN = new RegExp(`${WORD_START.source}(?:${ANY_SHAPE.source})[\\w-]{0,40}`, 'g');
const SAMPLE = /example|EXAMPLE|your[_-]|YOUR[_-]|X{8}/;

/** A header that more text follows is a script that looks for keys. */
const ARMOURED_KEY = /BEGIN [A-Z\d ]{0,20}PRIVATE KEY( BLOCK)?-----($|\\+[rn]| ?[\w+/]{20})/;
/** age, PuTTY, and an armoured key that is in base64 again, as in a kubeconfig. */
const OTHER_KEY =
  /AGE-SECRET-KEY-1\w{12}|^PuTTY-User-Key-File-\d|LS0tLS1CRUdJTiB(QUklW|SU0EgUFJJ|FQyBQUklW|PUEVOU1NI)/;

const KEY_HEADER = /PRIVATE KEY|PuTTY-User-Key-File-/;

/** One quick look at a whole text, which spares most texts a look at each line. */
export function mayHoldKeyOrToken(text: string): boolean {
  return KEY_HEADER.test(text) || OTHER_KEY.test(text) || ANY_SHAPE.test(text);
}

export function holdsPrivateKey(line: string): boolean {
  return ARMOURED_KEY.test(line) || OTHER_KEY.test(line);
}

/** Each as far as it takes to tell, so a long one is cut short. */
export function tokensIn(line: string): string[] {
  return line.match(TOKEN)?.filter((token) => !SAMPLE.test(token)) ?? [];
}

export function holdsToken(line: string): boolean {
  return tokensIn(line).length > 0;
}
