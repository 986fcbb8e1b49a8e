import fs from 'node:fs';
import { tryLock } from 'fs-native-extensions';

/**
 * An advisory lock that the kernel drops when the process ends, however it ends. The file is never
 * deleted: a second process could then lock a new file of the same name.
 */
export async function lock(path: string): Promise<(() => void) | undefined> {
  const descriptor = fs.openSync(path, 'a', 0o600);
  if (!tryLock(descriptor)) {
    fs.closeSync(descriptor);
    return undefined;
  }
  return () => fs.closeSync(descriptor);
}
