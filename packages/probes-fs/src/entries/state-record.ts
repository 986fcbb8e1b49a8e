import { readText } from '@niwa/files';
import type { FileReader } from '@niwa/model';
import * as z from 'zod';

/** A JSON object in the state folder that niwa can do without. One that is missing or damaged is empty. */
export function readStateRecord<T>(
  files: FileReader,
  path: string,
  value: z.ZodType<T>,
): Record<string, T> {
  try {
    return z.record(z.string(), value).parse(JSON.parse(readText(files, path) ?? '{}'));
  } catch {
    return {};
  }
}
