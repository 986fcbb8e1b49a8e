import type { Machine } from '@niwa/model';
import { fileReader } from './file-reader.ts';

/** The part of this machine that takes no variable and no program to know. */
export const host: Pick<Machine, 'platform' | 'files' | 'now'> = {
  platform: process.platform,
  files: fileReader,
  now: () => new Date(),
};
