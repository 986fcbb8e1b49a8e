// Takes a copy of the example through niwa's main loop, with the real CLI, in a sandbox.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { styleText } from 'node:util';
import { createPatch } from 'diff';

const checkout = path.resolve(import.meta.dirname, '..');
const example = path.join(checkout, 'docs/example');
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'niwa-demo-'));
const config = path.join(folder, 'config');
const sandbox = path.join(folder, 'mac');
const zshrc = path.join(sandbox, 'home/.zshrc');
const gitconfig = path.join(sandbox, 'home/.gitconfig');
const settings = path.join(sandbox, 'home/Library/Application Support/Code/User/settings.json');
const dock = path.join(sandbox, 'home/Library/Preferences/com.apple.dock.plist');
const EDIT = "alias today='date +%F'\n";

function heading(text: string): void {
  process.stdout.write(`\n${process.stdout.isTTY ? styleText(['bold', 'magenta'], text) : text}\n`);
}

function niwa(args: string, expectedCode = 0): void {
  process.stdout.write(`\n$ niwa ${args}\n`);
  const binary = path.join(checkout, 'apps/cli/dist/niwa.cjs');
  const argv = [binary, '--config', config, '--sandbox-dir', sandbox, ...args.split(' ')];
  const { status } = spawnSync(process.execPath, argv, {
    stdio: ['ignore', 'inherit', 'inherit'],
  });
  if (status !== expectedCode) throw new Error(`niwa ${args} exited with ${status}`);
}

function expectEdit(there: boolean, remark: string): void {
  if (fs.readFileSync(zshrc, 'utf8').includes(EDIT) !== there) throw new Error(`not so: ${remark}`);
  process.stdout.write(`\n→ ${remark}\n`);
}

function showEdits(...files: string[]): void {
  process.stdout.write('\nThat changed the config by:\n\n');
  for (const file of files) {
    const sides = [path.join(example, file), path.join(config, file)];
    const [before = '', after = ''] = sides.map((side) => fs.readFileSync(side, 'utf8'));
    if (before === after) throw new Error(`${file} was not edited`);
    process.stdout.write(createPatch(file, before, after).replace(/^(.*\n){2}/, ''));
  }
}

try {
  fs.cpSync(example, config, { recursive: true });

  heading('1. A new Mac, which is really an empty folder. What would the config do to it?');
  niwa('plan', 2);

  heading('2. Make it so, then read everything a second time.');
  niwa('apply --yes --verify');

  heading('3. You add an alias to ~/.zshrc by hand. That is drift, and apply leaves it alone.');
  fs.appendFileSync(zshrc, EDIT);
  niwa('plan --diff', 2);
  niwa('apply --yes');
  expectEdit(true, 'The alias is still there.');

  heading('4. Why? Three states: declared, actual and acknowledged.');
  niwa('explain ~/.zshrc');

  heading("5. You insist on the config's version.");
  niwa('apply --yes --force ~/.zshrc');
  expectEdit(false, 'The alias is gone from ~/.zshrc, and safe in the archive.');

  heading('6. You change your mind.');
  niwa('undo --yes');
  expectEdit(true, 'The alias is back.');

  heading('7. Better: keep it. You also make the Dock smaller, and pull brings both home.');
  fs.writeFileSync(dock, fs.readFileSync(dock, 'utf8').replace('<integer>48<', '<integer>36<'));
  niwa('pull --all');
  showEdits('files/zshrc', 'modules/desktop.luau');

  heading('8. ~/.gitconfig comes from a template. An edit to it lands there, between the tags.');
  const setting = '[core]\n\tpager = less\n';
  fs.writeFileSync(gitconfig, fs.readFileSync(gitconfig, 'utf8').replace('[core]\n', setting));
  niwa('pull --all');
  showEdits('files/gitconfig');

  heading('9. VS Code rewrites its settings. niwa owns one key there, and pulls only that.');
  fs.writeFileSync(settings, '{ "window.zoomLevel": 1, "editor.fontSize": 16 }\n');
  niwa('pull --all');
  showEdits('modules/apps.luau');

  heading('10. The config and the machine agree again, without an apply.');
  niwa('plan');
} finally {
  fs.rmSync(folder, { recursive: true, force: true });
}
