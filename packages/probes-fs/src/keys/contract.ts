import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { parse as parseYaml } from 'yaml';

const FILE = '~/.config/tool/settings';

/** The key `size` in the table `ui`. `text` is a file with those lines in that table. */
function key(kind, { text, line, read }) {
  const declare = (value) =>
    kind === 'gitconfig'
      ? `niwa.gitconfig({ ["ui.size"] = ${value} }, { file = "${FILE}" })`
      : `niwa.${kind}("${FILE}", { size = ${value} }, { within = { "ui" } })`;
  return {
    identity: `${kind}:${FILE}:${kind === 'gitconfig' ? 'ui.size' : '/ui/size'}`,
    line: declare('{ 1, "two" }'),
    starts: { 'another value': (world) => world.write(FILE, text(line('"old"')), 0o640) },
    see: (world) => world.snapshot(),
    change(world) {
      world.write(
        FILE,
        text(kind === 'gitconfig' ? `${line('by hand')}\n${line(2)}` : line('"by hand"')),
      );
      return 'by hand';
    },
    takeAway: (world) => world.write(FILE, text('')),
    breakReading: (world) => world.write(FILE, '{ ['),
    odd: { line: declare, read: (world) => read(world.read(FILE), world) },
  };
}

export default [
  key('json', {
    text: (lines) => `// mine\n{ "ui": { ${lines} } }`,
    line: (value) => `"size": ${value}`,
    read: (text) => JSON.parse(text).ui.size,
  }),
  key('toml', {
    text: (lines) => `# mine\n[ui]\n${lines}\n`,
    line: (value) => `size = ${value}`,
    read: (text) => JSON.parse(text.split('size = ')[1]),
  }),
  key('yaml', {
    text: (lines) => `# mine\nui:\n  ${lines}\n`,
    line: (value) => `size: ${value}`,
    read: (text) => parseYaml(text).ui.size,
  }),
  key('gitconfig', {
    text: (lines) => `# mine\n[ui]\n${lines}\n`,
    line: (value) => `\tsize = ${value}`,
    read: (input, { env }) =>
      spawnSync('git', ['config', '--file', '-', 'ui.size'], { input, env, encoding: 'utf8' })
        .stdout,
  }),
  {
    identity: `shared_file:${FILE}:mode`,
    line: `niwa.json("${FILE}", { size = 1 })\nniwa.shared_file("${FILE}", { mode = "600" })`,
    prepare: (world) => world.write(FILE, '{ "size": 1 }', 0o644),
    see: (world) => world.snapshot(),
    change(world) {
      fs.chmodSync(world.path(FILE), 0o640);
      return String(0o640);
    },
    breakReading(world) {
      world.remove(FILE);
      world.write(`${FILE}/inside`, '');
    },
    cannot: {
      rehearse: 'a file that niwa makes has its mode from the start',
      remove: 'a file always has a mode',
      odd: 'a mode is only digits',
    },
  },
];
