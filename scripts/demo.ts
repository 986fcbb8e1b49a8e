// Takes a copy of the example through niwa's main loop, with the real CLI, in a sandbox.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { styleText } from 'node:util';

const checkout = path.resolve(import.meta.dirname, '..');
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'niwa-demo-'));
const config = path.join(folder, 'config');
const sandbox = path.join(folder, 'mac');
const zshrc = path.join(sandbox, 'home/.zshrc');
const EDIT = "alias today='date +%F'\n";

function heading(text: string): void {
  process.stdout.write(`\n${process.stdout.isTTY ? styleText(['bold', 'magenta'], text) : text}\n`);
}

function niwa(args: string, expectedCode = 0): void {
  process.stdout.write(`\n$ niwa ${args}\n`);
  const binary = path.join(checkout, 'apps/cli/dist/niwa.cjs');
  const argv = [binary, '--config', config, '--sandbox-dir', sandbox, ...args.split(' ')];
  const { status } = spawnSync(process.execPath, argv, { stdio: ['ignore', 'inherit', 'inherit'] });
  if (status !== expectedCode) throw new Error(`niwa ${args} exited with ${status}`);
}

function expectEdit(there: boolean, remark: string): void {
  if (fs.readFileSync(zshrc, 'utf8').includes(EDIT) !== there) throw new Error(`not so: ${remark}`);
  process.stdout.write(`\n→ ${remark}\n`);
}

try {
  fs.cpSync(path.join(checkout, 'docs/example'), config, { recursive: true });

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
} finally {
  fs.rmSync(folder, { recursive: true, force: true });
}
