import { type Content, type FileReader, NiwaError, parentOf } from '@niwa/model';
import { missingFolders } from './folders.ts';

export function bytesOf(files: FileReader, content: Content): Uint8Array {
  if (typeof content === 'string') return new TextEncoder().encode(content);
  return 'copyOf' in content ? files.read(content.copyOf) : content;
}

/** Nothing, when there is no such file. */
export function readBytes(files: FileReader, path: string): Uint8Array | undefined {
  if (files.follow(path)) return files.read(path);
  refuseDangling(files, path);
  return undefined;
}

/** A text file's content, less any BOM; nothing when there is no such file. */
export function readText(files: FileReader, path: string): string | undefined {
  const bytes = readBytes(files, path);
  return bytes && new TextDecoder().decode(bytes);
}

/** A link to a disk that is not mounted says nothing of what is on that disk. */
function refuseDangling(files: FileReader, path: string): void {
  const nearest = parentOf(missingFolders(files, path)[0] ?? `${path}/`);
  if (files.follow(nearest)) return;
  throw new NiwaError('machine', {
    message: `${nearest} is a link to ${files.readLink(nearest)}, which is not there`,
    remedy: 'Bring back what it points to, or delete the link.',
  });
}
