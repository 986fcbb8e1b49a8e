import type { FileReader, Stat } from '@niwa/model';

const POINTER =
  /^version https:\/\/git-lfs\.github\.com\/spec\/v1\r?\noid sha256:[0-9a-f]{64}\r?\nsize \d+\s*$/;
/** Every pointer has about the same size, so hardly any other file has to be read. */
const POINTER_BYTES = { least: 125, most: 145 };

/** Whether a file is the text that git checks out in place of a Git LFS object which it cannot fetch. */
export function isLfsPointer(files: FileReader, path: string, { type, size }: Stat): boolean {
  if (type !== 'file' || size < POINTER_BYTES.least || size > POINTER_BYTES.most) return false;
  return POINTER.test(new TextDecoder().decode(files.read(path)));
}
