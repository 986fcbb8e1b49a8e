import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { openApp } from '../../packages/sdk/src/app.ts';
import { commandLine } from '../support/surface.ts';
import { CHECKOUT, World } from '../support/world.ts';

const read = (page) => fs.readFileSync(`${CHECKOUT}/${page}`, 'utf8');
const PAGES = [
  'README.md',
  'packages/sdk/README.md',
  'packages/reconcile/README.md',
  'packages/lockfile/README.md',
  ...fs
    .readdirSync(`${CHECKOUT}/docs`)
    .flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
];
const GUIDE = 'docs/getting-started.md';
const fenced = (language) => new RegExp(`(?<=^\`\`\`${language}\\n).*?(?=^\`\`\`$)`, 'gms');

// `vitest -u` writes the screens anew.
test('getting started, typed word for word, gives the screens that it shows', async () => {
  const world = new World();
  world.brew.pour('jq');
  world.brew.stage('firefox');
  world.set('com.apple.dock', { autohide: true, tilesize: 64 });
  world.write('~/.zshrc', 'export EDITOR=vim\n');
  world.write('~/.gitconfig', '[user]\nname = test\nemail = test@example.invalid\n');
  world.program('niwa', `exec '${process.execPath}' '${world.binary}' "$@"`);
  let cwd = world.home;
  const type = (command) => {
    const script = `exec 2>&1; ${command}\npwd > "$TMPDIR/pwd"`;
    const { stdout } = spawnSync('/bin/sh', ['-c', script], {
      cwd,
      env: world.env,
      encoding: 'utf8',
    });
    cwd = world.read(`${world.env.TMPDIR}/pwd`).trim();
    return `$ ${command}\n${stdout}`;
  };
  const shown = read(GUIDE).replace(fenced('console'), (screen) =>
    screen
      .match(/(?<=^\$ ).*/gm)
      .map(type)
      .join(''),
  );
  await expect(shown).toMatchFileSnapshot(`${CHECKOUT}/${GUIDE}`);
});

test("the README's picture is what `pnpm picture` records today", () => {
  const fresh = `${new World().folder}/picture.svg`;
  const run = spawnSync(process.execPath, ['--import', 'tsx', 'scripts/picture.ts', fresh], {
    cwd: CHECKOUT,
    encoding: 'utf8',
  });
  expect(run.status, run.stderr).toBe(0);
  expect(read('docs/pull-and-undo.svg')).toBe(fs.readFileSync(fresh, 'utf8'));
});

test('every other screen is one of those', () => {
  const screens = PAGES.filter((page) => page !== GUIDE).flatMap(
    (page) => read(page).match(fenced('console')) ?? [],
  );
  expect(screens).not.toEqual([]);
  for (const screen of screens) expect(read(GUIDE)).toContain(screen);
});

test.each(
  PAGES.flatMap((page) => (read(page).match(fenced('luau')) ?? []).map((code) => [page, code])),
)('a snippet in %s passes check', (_, code) => {
  const world = new World();
  world.faults({ keychain: { 'github-token': 'x' } });
  for (const [source] of code.matchAll(/@self\/[\w/]+/g)) world.write(source, '');
  world.config(code);
  expect(world.ok('check').stderr).toBe('');
});

test('each verb has an example in its help, and one section that names each of its flags', () => {
  const { help, globalFlags, verbs } = commandLine(new World());
  const [general, ...sections] = read('docs/commands.md').split(/^## /m);
  const missing = (flags, text) =>
    flags.filter((flag) => !new RegExp(`--(no-)?${flag.slice(2)}\\b`).test(text));
  expect([missing(globalFlags, general), /^Examples:\n +niwa/m.test(help)]).toEqual([[], true]);
  for (const { name, help, flags } of verbs) {
    expect(help).toMatch(new RegExp(`^Examples:\\n.*niwa ${name}`, 'm'));
    const own = sections.filter((section) => section.split('\n')[0].split(', ').includes(name));
    expect([name, own.length, missing(flags, own[0])]).toEqual([name, 1, []]);
  }
});

// `vitest -u` writes the tables anew.
test("the reference's tables list each call and fact under its topic", async () => {
  const world = new World();
  const { script } = await openApp({ env: world.env, config: world.repo });
  const entries = script.entries();
  const listed = [];
  const sections = read('docs/config.md')
    .split(/(?=^## )/m)
    .map((section) => {
      const own = entries.filter(({ topic }) => section.startsWith(`## ${topic}\n`));
      return section.replace(/(?<=^\| Luau \| Is \|\n\| --- \| --- \|\n)(\|.*\n)*/m, () => {
        listed.push(...own);
        return own
          .map(({ usage, doc }) => `| \`${usage}\` | ${doc.replaceAll('|', '\\|')} |\n`)
          .join('');
      });
    });
  expect(entries.filter((entry) => !listed.includes(entry))).toEqual([]);
  await expect(sections.join('')).toMatchFileSnapshot(`${CHECKOUT}/docs/config.md`);
});

test.each(PAGES)('the links in %s lead somewhere', (page) => {
  const broken = [...read(page).matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)\)/g)].filter(
    ([, file, anchor]) => {
      const target = file ? path.join(path.dirname(page), file) : page;
      if (!fs.existsSync(`${CHECKOUT}/${target}`)) return true;
      const headings = anchor && read(target).match(/(?<=^#+ ).*/gm);
      return (
        anchor &&
        !headings.some(
          (each) =>
            each
              .toLowerCase()
              .replace(/[^\w -]/g, '')
              .replaceAll(' ', '-') === anchor,
        )
      );
    },
  );
  expect(broken.map(([link]) => link)).toEqual([]);
});
