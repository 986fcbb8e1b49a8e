// `pnpm package DIR` writes this machine's archive for a release, and its checksum.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const checkout = path.resolve(import.meta.dirname, '..');
/** Beside an official build, and in the packages that are made from one. */
const NODE_LICENCES = ['LICENSE', 'share/doc/nodejs/LICENSE', 'share/doc/nodejs/copyright'];
const LAUNCHER = `#!/bin/sh
here=$(dirname "$0")
exec "$here/node" "$here/dist/niwa.cjs" "$@"
`;

function fail(message: string): never {
  process.stderr.write(`error: ${message}\n`);
  process.exit(1);
}

function nodeLicence(): string {
  const shared = Object.entries(process.config.variables).filter(
    ([name, value]) => name.startsWith('node_shared') && String(value) === 'true',
  );
  if (shared.length > 0)
    fail('this Node needs libraries that other machines lack; use a build from nodejs.org');
  const found = NODE_LICENCES.map((name) => path.resolve(process.execPath, '../..', name)).find(
    (file) => fs.existsSync(file),
  );
  return (
    found ?? fail(`there is no licence beside ${process.execPath}; use a build from nodejs.org`)
  );
}

const [given = fail('name the folder to write to: pnpm package DIR')] = process.argv.slice(2);
const folder = path.resolve(process.env.INIT_CWD ?? '.', given);
const name = `niwa-${process.platform}-${process.arch}.tar.gz`;
const contents = {
  node: process.execPath,
  'NODE-LICENSE': nodeLicence(),
  LICENSE: `${checkout}/LICENSE`,
  dist: `${checkout}/apps/cli/dist`,
};
const isForeign = (file: string): boolean =>
  file.endsWith('.node') && !file.endsWith(`-${process.platform}-${process.arch}.node`);

const stage = fs.mkdtempSync(path.join(os.tmpdir(), 'niwa-package-'));
try {
  for (const [to, from] of Object.entries(contents)) {
    const filter = (file: string): boolean => !isForeign(file);
    fs.cpSync(from, `${stage}/niwa/${to}`, { recursive: true, dereference: true, filter });
  }
  fs.writeFileSync(`${stage}/niwa/niwa`, LAUNCHER, { mode: 0o755 });
  fs.mkdirSync(folder, { recursive: true });
  // Without the variable, macOS's tar adds a file of attributes beside each one.
  execFileSync('tar', ['-czf', `${folder}/${name}`, '-C', stage, 'niwa'], {
    env: { ...process.env, COPYFILE_DISABLE: '1' },
  });
} finally {
  fs.rmSync(stage, { recursive: true });
}
const hash = createHash('sha256')
  .update(fs.readFileSync(`${folder}/${name}`))
  .digest('hex');
fs.writeFileSync(`${folder}/${name}.sha256`, `${hash}  ${name}\n`);
process.stdout.write(`${folder}/${name}\n`);
