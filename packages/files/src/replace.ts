import { type FileWriter, parentOf } from '@niwa/model';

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
