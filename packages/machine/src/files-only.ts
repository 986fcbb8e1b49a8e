import type { Writer } from '@niwa/model';
import { fileWriter } from './file-writer.ts';
import { lock } from './lock.ts';

/** The right to change files and to lock one. It starts no program, and gets no one's rights. */
export const filesOnly: Writer = {
  files: fileWriter,
  lock,
  run: ({ program }) => Promise.reject(new Error(`a writer of files cannot run ${program}`)),
  elevate: async () => false,
};
