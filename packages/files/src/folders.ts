import { type FileReader, type FileWriter, parentOf, systemCode } from '@niwa/model';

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
    try {
      writer.makeDirectory(missing, missing === folder ? mode : 0o755);
    } catch (error) {
      // Another niwa may have made it just now: the lock is in one of these.
      if (systemCode(error) !== 'EEXIST' || reader.follow(missing)?.type !== 'directory')
        throw error;
    }
    return parentOf(missing);
  });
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
