import { isUtf8 } from 'node:buffer';
import { sha256 } from '@niwa/files';
import type { Copy, Machine } from '@niwa/model';
import { NoEdit } from './proof.ts';

export interface EditedFile extends Copy {
  /** The digest of what the edit was made to. If the file has changed since, it does not apply. */
  readonly replaces?: string;
}

export function luauReader({ files, paths }: Machine): (file: string) => string | undefined {
  return (file) => {
    const path = `${paths.config}/${file}`;
    const bytes = files.follow(path) && files.read(path);
    if (bytes && !isUtf8(bytes))
      throw new NoEdit(`${file} is not UTF-8, and an edit would damage it`);
    return bytes && Buffer.from(bytes).toString();
  };
}

export function replacing({ files, paths }: Machine, copy: Copy): EditedFile {
  const path = `${paths.config}/${copy.to}`;
  return { ...copy, replaces: files.follow(path) && files.digest(path) };
}

/** New content for a file of the repo, in place of what it holds just now. */
export function editedFile(machine: Machine, to: string, content: string | Uint8Array): EditedFile {
  const digest = sha256(content);
  const mode = machine.files.follow(`${machine.paths.config}/${to}`)?.mode ?? 0o644;
  return replacing(machine, { to, content, digest, mode });
}
