import { NiwaError } from './diagnostic.ts';
import type { Content, FileReader, FileWriter } from './ports.ts';

/** What follows `folder` in `path`: empty for the folder itself, `undefined` when outside it. */
export function below(folder: string, path: string): string | undefined {
  if (path === folder) return '';
  const prefix = folder.endsWith('/') ? folder : `${folder}/`;
  return path.startsWith(prefix) ? path.slice(prefix.length) : undefined;
}

export function parentOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/')) || '/';
}

/** The folders that must be made before `folder` exists, outermost first and itself last. */
export function missingFolders(files: FileReader, folder: string): string[] {
  return files.stat(folder) ? [] : [...missingFolders(files, parentOf(folder)), folder];
}

/** Makes a folder for niwa's own use. Returns the folders to sync for it to last. */
export function ensureFolder(
  reader: FileReader,
  writer: FileWriter,
  folder: string,
  mode: number,
): string[] {
  return missingFolders(reader, folder).map((missing) => {
    writer.makeDirectory(missing, missing === folder ? mode : 0o755);
    return parentOf(missing);
  });
}

/** Replaces a file so that a power cut leaves either the old bytes or the new, whole. */
export async function replaceFile(
  writer: FileWriter,
  path: string,
  content: string | Uint8Array,
  mode: number,
): Promise<void> {
  const temporary = `${path}.niwa-new`;
  writer.remove(temporary);
  writer.create(temporary, content, mode);
  await writer.sync([temporary]);
  writer.rename(temporary, path);
  await writer.sync([parentOf(path)]);
}

/** Removes a folder of niwa's own with all that is in it. It follows no link. */
export function removeTree(reader: FileReader, writer: FileWriter, path: string): void {
  if (reader.stat(path)?.type !== 'directory') {
    writer.remove(path);
    return;
  }
  writer.setMode(path, 0o700);
  for (const { name } of reader.list(path)) removeTree(reader, writer, `${path}/${name}`);
  writer.removeDirectory(path);
}

/** The regular files below a folder, relative to it, sorted a segment at a time. */
export function filesBelow(reader: FileReader, folder: string): string[] {
  return reader.list(folder).flatMap(({ name, type }) => {
    if (type !== 'directory') return type === 'file' ? name : [];
    return filesBelow(reader, `${folder}/${name}`).map((path) => `${name}/${path}`);
  });
}

export function bytesOf(files: FileReader, content: Content): Uint8Array {
  if (typeof content === 'string') return new TextEncoder().encode(content);
  return 'copyOf' in content ? files.read(content.copyOf) : content;
}

/** A text file's content, less any BOM; nothing when there is no such file. */
export function readText(files: FileReader, path: string): string | undefined {
  if (files.follow(path)) return new TextDecoder().decode(files.read(path));
  refuseDangling(files, path);
  return undefined;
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

/** A name as a Mac's disk compares it: without case, in one Unicode form. */
export function foldName(name: string): string {
  return name.normalize('NFC').toLowerCase();
}
