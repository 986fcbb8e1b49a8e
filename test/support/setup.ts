import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

/** Every test's machine shares one folder of compiled code, so that each starts as quickly as a used one. */
export default function setup() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'niwa-code-'));
  fs.chmodSync(folder, 0o755);
  process.env.NIWA_TEST_CODE = folder;
  return () => fs.rmSync(folder, { recursive: true, force: true });
}
