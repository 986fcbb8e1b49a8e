import fs from 'node:fs';
import type { Traits } from '@niwa/model';
import { getAttrSync, listAttrsSync, setAttrSync } from 'fs-native-extensions';

/** What a system answers when something is not this user's to do, or its disk has no such thing. */
const REFUSALS = ['EPERM', 'EACCES', 'ENOTSUP', 'EINVAL', 'ENOSYS'];

export function unlessRefused<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof Error && 'code' in error && REFUSALS.includes(String(error.code)))
      return undefined;
    throw error;
  }
}

function opened<T>(path: string, use: (descriptor: number) => T): T {
  const { O_RDONLY, O_NONBLOCK, O_NOFOLLOW } = fs.constants;
  const descriptor = fs.openSync(path, O_RDONLY | O_NONBLOCK | O_NOFOLLOW);
  try {
    return use(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

export function readAttributes(path: string): Traits['attributes'] {
  const entries = opened(path, (descriptor) =>
    (unlessRefused(() => listAttrsSync(descriptor)) ?? []).flatMap((name) => {
      const value = unlessRefused(() => getAttrSync(descriptor, name));
      return value ? [[name, value.toString('base64')] as const] : [];
    }),
  );
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

export function setTraits(path: string, { owner, group, attributes = {} }: Traits): void {
  for (const [name, value] of Object.entries(attributes)) {
    const bytes = Buffer.from(value, 'base64');
    opened(path, (descriptor) => unlessRefused(() => setAttrSync(descriptor, name, bytes)));
  }
  // One who may not give a file away may still give it one of their groups.
  unlessRefused(() => fs.lchownSync(path, -1, group));
  unlessRefused(() => fs.lchownSync(path, owner, -1));
}
