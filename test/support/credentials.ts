// Made-up credentials and their lookalikes. They are made at run time, so that no scanner stops at this file.
import { createHash } from 'node:crypto';

const LOWER = 'abcdefghijklmnopqrstuvwxyz';
const DIGITS = '0123456789';
const base64 = (text) => Buffer.from(text).toString('base64');

function makers(seed) {
  let count = 0;
  const from = (alphabet) => (length) =>
    Array.from(
      createHash('shake256', { outputLength: length }).update(`${seed} ${count++}`).digest(),
      (byte) => alphabet[byte % alphabet.length],
    ).join('');
  const hex = from(`${DIGITS}abcdef`);
  return {
    hex,
    word: from(LOWER + LOWER.toUpperCase() + DIGITS),
    upper: from(`${LOWER.toUpperCase()}234567`),
    lower: from(LOWER),
    uuid: () => [8, 4, 4, 4, 12].map(hex).join('-'),
    chosen: () => `Walrus${from(DIGITS)(4)}!`,
  };
}

const armour = (label, body) => `-----BEGIN ${label}-----\n${body}\n-----END ${label}-----`;

/** Each file's text. The one line that holds a credential is marked with `→`. */
export function credentials(seed = 0) {
  const { hex, word, upper, lower, uuid, chosen } = makers(seed);
  return {
    '.npmrc': `fund=false\n→//npm.example.com/:_authToken=${uuid()}`,
    '.npmrc, basic': `→_auth=${base64(`me:${chosen()}`)}`,
    '.yarnrc.yml': `→npmAuthToken: "npm_${word(36)}"`,
    '.netrc': `→machine example.com login me password ${lower(9)}`,
    '.netrc, a field to a line': `machine example.com\n  login me\n→  password ${lower(10)}`,
    '.authinfo': `→machine example.com\tport 587 login me password "${chosen()}"`,
    '.aws/credentials, id': `[default]\n→aws_access_key_id = AKIA${upper(16)}`,
    '.aws/credentials': `[default]\n→aws_secret_access_key = ${word(13)}/${word(7)}+${word(18)}`,
    '.docker/config.json': `{ "auths": { "example.com": {\n→"auth": "${base64(`me:${lower(6)}`)}"\n} } }`,
    'gh/hosts.yml': `github.com:\n    user: me\n→    oauth_token: gho_${word(36)}`,
    'glab-cli/config.yml': `hosts:\n→    token: glpat-${word(20)}`,
    '.pypirc': `[pypi]\nusername = __token__\n→password = pypi-Ag${word(70)}`,
    'pip.conf': `→index-url = https://me:${lower(8)}@example.com/simple`,
    '.pgpass': `→db.example.com:5432:*:me:${lower(10)}`,
    '.my.cnf': `[client]\n→password=${chosen()}`,
    '.git-credentials': `→https://me:${hex(9)}@example.com`,
    '.gitconfig': `[github]\n→\ttoken = ${hex(40)}`,
    '.gitconfig, address': `→[url "https://${hex(40)}@example.com/"]`,
    '.zshrc, hex': `→export WEATHER_API_KEY=${hex(32)}`,
    '.zshrc, quoted': `→export OPENAI_KEY="sk-proj-${word(48)}" # work`,
    '.zshrc, a suffix': `→export JIRA_TOKEN_WORK='${word(24)}'`,
    '.zshrc, no telling name': `→export DEPLOY=${word(40)}`,
    '.zshrc, a default': `→: \${HF:-hf_${word(34)}}`,
    '.bashrc': `→export PGPASSWORD=${lower(9)}`,
    '.aliases, header': `→alias me='curl -H "Authorization: Bearer ${hex(32)}" example.com'`,
    '.aliases, user': `→alias up='curl -u me:${chosen()} example.com'`,
    '.aliases, flag': `→alias db='mongosh --password ${chosen()} --quiet'`,
    '.aliases, query': `→alias sky='curl "https://example.com/now?apikey=${hex(20)}&units=si"'`,
    'config.fish': `→set -gx SENTRY_AUTH_TOKEN ${hex(64)}`,
    fish_variables: `→SETUVAR --export MAPS_API_KEY:${hex(32)}`,
    '.kube/config': `users:\n- user:\n→    token: ${lower(6)}.${hex(16)}`,
    '.kube/config, key': `→    client-key-data: ${base64(armour('RSA PRIVATE KEY', word(900)))}`,
    '.env, address': `→DATABASE_URL=postgres://me:${chosen()}@localhost/app`,
    '.env': `PORT=3000\n→SECRET_KEY_BASE=${hex(128)}`,
    '.env, webhook': `→HOOK=https://hooks.slack.com/services/T${upper(8)}/B${upper(10)}/${word(24)}`,
    '.cargo/credentials.toml': `[registry]\n→token = "cio${word(32)}"`,
    '.gem/credentials': `---\n→:rubygems_api_key: ${hex(32)}`,
    '.bundle/config': `→BUNDLE_GEMS__EXAMPLE__COM: "https://me:${hex(8)}@example.com"`,
    'gradle.properties': `signing.keyId=${hex(8)}\n→signing.password=${chosen()}`,
    '.m2/settings.xml': `<server>\n→<password>${lower(10)}</password>\n</server>`,
    'NuGet.Config': `→<add key="ClearTextPassword" value="${chosen()}" />`,
    '.terraformrc': `credentials "example.com" {\n→  token = "${word(14)}.atlasv1.${word(60)}"\n}`,
    '.wakatime.cfg': `[settings]\n→api_key = waka_${uuid()}`,
    '.s3cfg': `→secret_key = ${word(40)}`,
    'rclone.conf': `→token = {"access_token":"${word(30)}","token_type":"Bearer"}`,
    '.msmtprc': `auth on\n→password       ${lower(16)}`,
    '.muttrc': `→set imap_pass = "${[4, 4, 4, 4].map(lower).join(' ')}"`,
    'wg0.conf': `[Interface]\n→PrivateKey = ${word(43)}=`,
    'Code/User/settings.json': `{\n→  "todoist.apiToken": "${hex(40)}",\n}`,
    'nvim/init.lua': `→vim.env.SEARCH_API_KEY = '${uuid()}'`,
    'init.el': `→(setq paradox-github-token "${hex(40)}")`,
    'agent.plist': `<key>API_TOKEN</key>\n→<string>${hex(24)}</string>`,
    '.macos': `→defaults write com.example.app licenseKey -string "${[5, 5, 5, 5].map(hex).join('-')}-7"`,
    'init.luau': `→niwa.file("~/a", { content = "[a]\\napi_key = \\"${hex(32)}\\"\\n" })`,
    '.vault-token': `→hvs.${word(24)}`,
    '.ssh/id_ed25519': `→${armour('OPENSSH PRIVATE KEY', word(70))}`,
    'service-account.json': `→"private_key": ${JSON.stringify(armour('PRIVATE KEY', word(64)))}`,
    'age/keys.txt': `# public key: age1${lower(58)}\n→AGE-SECRET-KEY-1${upper(58)}`,
  };
}

export function lookalikes(seed = 0) {
  const { hex, word, upper, uuid } = makers(seed);
  return [
    'PROMPT_TRUNCATE_2ND_BEHAVIOUR=shorten_From_Middle',
    'export CLOUDSDK_PYTHON=/Library/Frameworks/Python3/bin/python3',
    'export GITHUB_TOKEN=$(gh auth token)',
    'export API_KEY="$(security find-generic-password -s api2 -w)"',
    'export API_KEY=`pass show api2`',
    'export API_KEY="op://Private/item2/credential"',
    'set -gx API_KEY (cat ~/.key2)',
    `//npm.example.com/:_authToken=\${NPM_2}`,
    'token = {{ (index . "gh2") | quote }}',
    'https://me:$PASS@example.com and https://user:password@example.com',
    'export API_KEY=your-key-here-123',
    'password = <fill in>\npassword = xxxxxxxx\npassword = ""\npassword: changeme',
    `aws_access_key_id = AKIA${upper(9)}EXAMPLE`,
    'PasswordAuthentication no\nstore-passwords = yes\nauth = required\npassword = keychain',
    'passwordeval "gpg2 -d ~/.mail.gpg"\npassword_file = /run/keys/mail2',
    'export PASSWORD_STORE_DIR=~/.store2\nexport SSH_AUTH_SOCK=/tmp/agent.1234',
    'private_key = ~/.ssh/id_ed25519\nprivate_key = "id_ed25519.pem"',
    '# Require a password immediately after sleep\n# password: whatever you like',
    'defaults write com.apple.screensaver askForPassword -int 1',
    'password = read_line2()\ntoken = args.value2\nlocal token = parts[1]',
    'auth xoauth2\nauth scram-sha-256\nheroku auth:2fa:disable\nget password 2>/dev/null',
    'password   required   pam_unix2.so',
    '"key": "ctrl+alt+cmd+left", "token": "keyword.control.flow"',
    "STYLES[unknown-token]='fg=9,bold'\nSTYLES[unknown-token]=fg=#ff0055,bg=0",
    `gpg: key 0x${hex(16).toUpperCase()}: imported`,
    'password = "00000000"',
    `signingkey = ${hex(40)}\nkey = "${hex(16).toUpperCase()}"`,
    `"narHash": "sha256-${word(43)}=",\n"rev": "${hex(40)}"`,
    `"plugin.nvim": { "branch": "main", "commit": "${hex(40)}" }`,
    `sha256 = "${word(43)}="\nintegrity: sha512-${word(86)}==`,
    `# From https://example.com/Maker3D/Widgets/blob/${hex(40)}/bin/Show`,
    `# See https://example.com/document/d/${word(44)}/edit`,
    `ssh-ed25519 AAAAC3NzaC1lZDI1NTE5${word(48)} me`,
    `|1|${word(27)}=|${word(27)}= ssh-rsa AAAAB3NzaC1yc2E${word(357)}`,
    `PublicKey = ${word(43)}=\ntrusted-public-keys = cache.example.com-1:${word(43)}=`,
    `hashedPassword = "$6$${word(10)}$${word(86)}";`,
    armour('CERTIFICATE', `${word(64)}\n${word(40)}`),
    armour('AGE ENCRYPTED FILE', word(64)),
    `api_key: ENC[AES256_GCM,data:${word(40)},type:str]`,
    `<key>Colour</key>\n<data>\n${word(52)}\n${word(52)}\n</data>`,
    `base64 -d <<END\n${word(76)}\n${word(76)}\n${word(40)}\nEND`,
    `"Guid": "${uuid()}", "client_id": "${word(32)}"`,
    `grep -l -- '-----BEGIN RSA ${'PRIVATE'} KEY-----' *`,
    `alphabet = "${LOWER.toUpperCase()}${LOWER}${DIGITS}+/"`,
    'npm_config_update_notifier=false\nssh://git@example.com:2222/me\ndocker run -u 1000:1000 x',
  ];
}
