// `pnpm picture [FILE]` types a short story into the real CLI, and draws what it prints as the
// README's picture. The Mac is the tests' scratch machine, so `brew` and `defaults` are stand-ins.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

/** What the story needs of test/support/scratch-machine.ts, which has no types. */
interface ScratchMachine {
  readonly home: string;
  readonly binary: string;
  readonly env: Readonly<Record<string, string>>;
  readonly brew: { pour(formula: string): void };
  set(domain: string, values: object): void;
  write(name: string, content: string): void;
  program(name: string, script: string): void;
  dispose(): void;
}

const STORY = [
  '# Change the Mac by hand.',
  'defaults write com.apple.dock tilesize -int 36',
  'brew install fd > /dev/null',
  '# niwa writes that into the config.',
  'niwa pull --all',
  'git grep -e jq -e tilesize',
  '# And takes it out again.',
  'niwa undo --yes',
  'git grep -e jq -e tilesize',
];

/** The colours are named, as git's own differ between its versions. */
const GITCONFIG = `[user]
name = me
email = me@example.invalid
[color]
ui = always
[color "grep"]
filename = magenta
separator = cyan
match = normal
`;

const COLUMNS = 80;
const CELL = { width: 8.4, height: 17 };
const MARGIN = 16;
/** By the number in the escape code that starts a style. */
const STYLES: Readonly<Record<string, string>> = {
  1: 'font-weight="bold"',
  2: 'fill="#9198a1"',
  31: 'fill="#ff7b72"',
  32: 'fill="#56d364"',
  33: 'fill="#e3b341"',
  35: 'fill="#d2a8ff"',
  36: 'fill="#79c0ff"',
};
const RESETS = ['', '0', '22', '39'];
const ESCAPE = '\u001b[';

const checkout = path.resolve(import.meta.dirname, '..');

/** The lines of the screen, with their escape codes. A command that fails throws. */
function record(mac: ScratchMachine): string[] {
  mac.brew.pour('jq');
  mac.set('com.apple.dock', { autohide: true, tilesize: 64 });
  mac.write('~/.gitconfig', GITCONFIG);
  mac.program('niwa', `exec '${process.execPath}' '${mac.binary}' "$@"`);
  const type = (command: string, cwd = `${mac.home}/.config/niwa`): string =>
    execFileSync('/bin/sh', ['-c', `exec 2>&1; ${command}`], {
      cwd,
      env: { ...mac.env, FORCE_COLOR: '1' },
      encoding: 'utf8',
    });
  type('niwa init', mac.home);
  type('git add . && git commit -qm "Describe this Mac" && niwa apply --yes');
  return STORY.map((line) =>
    line.startsWith('#')
      ? `\n${ESCAPE}33m${line}${ESCAPE}m\n`
      : `${ESCAPE}36m$ ${ESCAPE}m${ESCAPE}1m${line}${ESCAPE}m\n${type(line)}`,
  )
    .join('')
    .trim()
    .split('\n');
}

function escaped(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

/** niwa and git never nest their styles, so each run of text takes that of the code before it. */
function spans(line: string): string {
  const [plain = '', ...runs] = line.split(ESCAPE);
  const styled = runs.map((run) => {
    const code = run.slice(0, run.indexOf('m'));
    const text = escaped(run.slice(code.length + 1));
    if (RESETS.includes(code)) return text;
    if (!STYLES[code]) throw new Error(`the picture has no style for the escape code ${code}`);
    return `<tspan ${STYLES[code]}>${text}</tspan>`;
  });
  return escaped(plain) + styled.join('');
}

function draw(lines: readonly string[]): string {
  const width = COLUMNS * CELL.width + 2 * MARGIN;
  const height = lines.length * CELL.height + 2 * MARGIN;
  const rows = lines.flatMap((line, index) =>
    line === ''
      ? []
      : `<text x="${MARGIN}" y="${MARGIN + (index + 0.75) * CELL.height}" xml:space="preserve">${spans(line)}</text>`,
  );
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">`,
    '<title>A change by hand, niwa pull and niwa undo</title>',
    '<rect width="100%" height="100%" rx="8" fill="#151b23"/>',
    `<g font-family="Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="13.5" fill="#e6edf3">`,
    ...rows,
    '</g>',
    '</svg>',
    '',
  ].join('\n');
}

const support: { ScratchMachine: new () => ScratchMachine } = await import(
  new URL('../test/support/scratch-machine.ts', import.meta.url).href
);
const [file = path.join(checkout, 'docs/pull-and-undo.svg')] = process.argv.slice(2);
const mac = new support.ScratchMachine();
try {
  fs.writeFileSync(path.resolve(process.env.INIT_CWD ?? '.', file), draw(record(mac)));
} finally {
  mac.dispose();
}
