// Where the canary's secret is kept, which lines place it, and where a person may copy it.
import fs from 'node:fs';
import { Origin } from '../support/origin.ts';

/** Each keeps the secret, and gives the Luau that names it. */
export const SOURCES = {
  'an age file'(world, secret) {
    world.piping(secret, 'add', 'secret', 'canary');
    return 'niwa.secret("canary")';
  },
  'the keychain'(world, secret) {
    world.faults({ keychain: { canary: secret } });
    return 'niwa.secret("canary")';
  },
  '1Password'(world, secret) {
    world.write(`${world.env.STAND_INS}/op`, `${secret}\n`);
    world.program('op', `/bin/cat ${world.env.STAND_INS}/op`);
    return 'niwa.secret { name = "op://a/b/c", from = "op" }';
  },
};

/** Each line puts the secret into `~/placed`. */
export const PLACERS = {
  'a rendered file': (secret) =>
    `niwa.file("~/placed", { content = niwa.render("is {s}\\n", { s = ${secret} }) })`,
  'a template': (secret) =>
    `niwa.file("~/placed", { template = "@self/files/placed", values = { s = ${secret} } })`,
  'a JSON key': (secret) => `niwa.json("~/placed", { s = ${secret} })`,
  'a TOML key': (secret) => `niwa.toml("~/placed", { s = { inner = ${secret} } })`,
  'a YAML key': (secret) => `niwa.yaml("~/placed", { s = { ${secret} } })`,
  "a key of git's": (secret) => `niwa.gitconfig({ ["a.s"] = ${secret} }, { file = "~/placed" })`,
};

const append = (world, file, text) => fs.appendFileSync(world.path(file), text);
const quoted = JSON.stringify;

/** `line` is declared and applied first. Then `copy` does what a person or an app would. */
export const HOLDERS = {
  'a file with a source': {
    line: 'niwa.file("~/zshrc", { source = "@self/files/zshrc" })',
    prepare: (world) => world.write('@self/files/zshrc', 'one\n'),
    copy: (world, secret) => append(world, '~/zshrc', `connect ${secret}\n`),
  },
  'a file that is not secret, by its line': {
    line: 'niwa.not_secret("@self/files/open") niwa.file("~/open", { source = "@self/files/open" })',
    prepare: (world) => world.write('@self/files/open', 'one\n'),
    copy: (world, secret) => append(world, '~/open', secret),
  },
  'a file with content': {
    line: 'niwa.file("~/inline", { content = "one" })',
    copy: (world, secret) => world.write('~/inline', `two ${secret}`),
  },
  'another template': {
    line: 'niwa.file("~/filled", { template = "@self/files/filled", values = { a = "b" } })',
    prepare: (world) => world.write('@self/files/filled', 'a = {{ a }}\nend\n'),
    copy: (world, secret) => append(world, '~/filled', `${secret}\n`),
  },
  "an app's backup, and a file's name, in a managed folder": {
    line: 'niwa.file("~/app", { source = "@self/files/app" })',
    prepare: (world) => world.write('@self/files/app/settings', 'one\n'),
    copy(world, secret) {
      world.write('~/app/backup', world.read('~/placed'));
      world.write('~/app/utf16', Buffer.from(`\uFEFF${secret}`, 'utf16le'));
      world.write('~/app/encoded', Buffer.from(`me:${secret}`).toString('base64'));
      if (!secret.includes('/')) world.write(`~/app/${secret}.txt`, 'plain');
    },
  },
  'a file that must not be there': {
    line: 'niwa.file("~/stray", niwa.absent)',
    copy: (world, secret) => world.write('~/stray', `\0binary ${secret}`),
  },
  "a link's text": {
    line: 'niwa.link("~/link", { to = "~/zshrc" })',
    copy(world, secret) {
      world.remove('~/link');
      fs.symlinkSync(`/mnt/${secret}`, world.path('~/link'));
    },
  },
  'a block, and the text around it': {
    line: 'niwa.block("~/profile", { name = "a", content = "one" })',
    copy: (world, secret) =>
      world.write(
        '~/profile',
        `# ${secret}\n${world.read('~/profile').replace('one', () => secret)}`,
      ),
  },
  'declared and followed keys, and their names': {
    line: 'niwa.json("~/a.json", { a = 1 }, { follow = true })',
    copy: (world, secret) =>
      world.write(
        '~/a.json',
        quoted({ a: secret, b: [`x ${secret}`], c: { [secret]: 1 }, [secret]: 2 }),
      ),
  },
  'a TOML key': {
    line: 'niwa.toml("~/a.toml", { a = 1 })',
    copy: (world, secret) =>
      world.write('~/a.toml', `a = ${quoted(`${'x'.repeat(50)}${secret}`)}\n`),
  },
  "an address in a name of git's": {
    line: 'niwa.gitconfig({ ["a.b"] = "c" }, { file = "~/a.gitconfig", follow = true })',
    copy: (world, secret) =>
      append(
        world,
        '~/a.gitconfig',
        `[url "https://me:${encodeURIComponent(secret)}@example.invalid/"]\ninsteadOf = a\n`,
      ),
  },
  'declared and new preferences, and their names': {
    line: 'niwa.defaults("com.apple.finder", { Declared = "one" })',
    copy: (world, secret) =>
      world.set('com.apple.finder', { Declared: secret, Fresh: `a ${secret}`, [secret]: true }),
  },
  'a clone': {
    line: 'niwa.git("~/clone", { url = "ORIGIN" })',
    prepare: (world) => new Origin(world, `${world.folder}/origin`, { readme: 'one' }),
    copy: (world, secret) => world.write('~/clone/custom/env', `connect ${secret}\n`),
  },
  "a command's output": {
    line: 'niwa.run("test ! -e ~/said || { /bin/cat ~/said; exit 1; }", { unless = not niwa.exists("~/said"), optional = true })',
    copy: (world, secret) => world.write('~/said', `refused ${secret}\n`),
  },
};
