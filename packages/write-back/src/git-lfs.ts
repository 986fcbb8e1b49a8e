/** Git LFS never takes a larger file for a pointer. */
const MOST_POINTER_BYTES = 1024;

const POINTER =
  /^version https:\/\/git-lfs\.github\.com\/spec\/v1\r?\n(?:.+\r?\n)*?oid sha256:(\w{64})/;

/** The arguments that list the tracked files that are kept in Git LFS. */
export const LIST_LFS_FILES: readonly string[] = ['ls-files', '-z', '--', ':(attr:filter=lfs)'];

/** The SHA-256 of the content that these bytes stand for, if they are a Git LFS pointer. */
export function lfsObjectOf(bytes: Uint8Array): string | undefined {
  if (bytes.length > MOST_POINTER_BYTES) return undefined;
  return POINTER.exec(Buffer.from(bytes).toString('latin1'))?.[1];
}
