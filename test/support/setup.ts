import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const MEMORY = '/dev/shm';
const ROOM_BYTES = 2 * 1024 ** 3;

function sharedFolder(parent, name) {
  const folder = fs.mkdtempSync(path.join(parent, name));
  fs.chmodSync(folder, 0o755);
  return folder;
}

/** A container's is often small or runs no programs, and none had extended attributes before Linux 6.6. */
function memoryWillDo() {
  if (process.platform !== 'linux') return false;
  if (os.release().localeCompare('6.6', 'en', { numeric: true }) < 0) return false;
  const mount = fs
    .readFileSync('/proc/mounts', 'utf8')
    .split('\n')
    .findLast((line) => line.includes(` ${MEMORY} tmpfs `));
  if (!mount || /\b(noexec|ro)\b/.test(mount)) return false;
  const { bavail, bsize } = fs.statfsSync(MEMORY);
  return bavail * bsize >= ROOM_BYTES;
}

function copyOfBuild() {
  const folder = sharedFolder(os.tmpdir(), 'niwa-build-');
  for (const built of ['../../apps/cli/dist', '../dist'])
    fs.cpSync(path.join(import.meta.dirname, built), `${folder}/dist`, { recursive: true });
  execFileSync('chmod', ['-R', 'a+rX', folder]);
  return folder;
}

export default function setup() {
  const folders = {
    // Every test's machine shares one folder of compiled code, so that each starts as quickly as a used one.
    NIWA_TEST_CODE: sharedFolder(os.tmpdir(), 'niwa-code-'),
    NIWA_TEST_BUNDLES: sharedFolder(os.tmpdir(), 'niwa-bundles-'),
    // Where syncing a machine and removing it wait for no disk.
    ...(memoryWillDo() && { NIWA_TEST_MEMORY: sharedFolder(MEMORY, 'niwa-machines-') }),
    // Root runs some tests as another user.
    ...(process.getuid() === 0 && { NIWA_TEST_BUILD: copyOfBuild() }),
  };
  Object.assign(process.env, folders);
  return () => {
    for (const folder of Object.values(folders))
      fs.rmSync(folder, { recursive: true, force: true });
  };
}
