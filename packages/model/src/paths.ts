/** What follows `folder` in `path`: empty for the folder itself, `undefined` when outside it. */
export function below(folder: string, path: string): string | undefined {
  if (path === folder) return '';
  const end = folder.endsWith('/') ? folder.length - 1 : folder.length;
  return path[end] === '/' && path.startsWith(folder) ? path.slice(end + 1) : undefined;
}

export function parentOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/')) || '/';
}

/** The folders that a relative path lies in, outermost first. */
export function foldersAbove(path: string): string[] {
  return Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index));
}

/** A name as a Mac's disk compares it: without case, in one Unicode form. */
export function foldName(name: string): string {
  return name.normalize('NFC').toLowerCase();
}
