// Says what a pull request changes in niwa.lock, and fails on a bad pin: `review-lock origin/main`.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { diffLockfiles, parseLockfile, validateLockfile } from '@niwa/lockfile';

const git = (...args: string[]): string => execFileSync('git', args, { encoding: 'utf8' });

const base = git('merge-base', '--end-of-options', process.argv[2] ?? 'origin/main', 'HEAD').trim();
const before = git('ls-tree', base, 'niwa.lock') && git('show', `${base}:./niwa.lock`);
const after = fs.existsSync('niwa.lock') ? fs.readFileSync('niwa.lock', 'utf8') : '';

const faults = validateLockfile(after).map(({ line, message }) => `niwa.lock:${line}: ${message}`);
if (faults.length === 0) {
  const changes = diffLockfiles(parseLockfile(before), parseLockfile(after));
  if (changes.length === 0) console.log('No pin changes.');
  for (const { table, name, change, summary, rehashed } of changes) {
    console.log(`${change} ${table} ${name}: ${summary}`);
    if (rehashed) faults.push(`${name} keeps its version, but its bytes are different`);
  }
}

for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
