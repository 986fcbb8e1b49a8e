// A part of a file is known as `FILE:NAME`, or as `FILE:` and a JSON Pointer.
import type { Machine } from '@niwa/model';
import * as z from 'zod';

export type Path = readonly string[];

export interface Address {
  readonly file: string;
  readonly path: Path;
}

export const sharedFile = z
  .string()
  .refine(
    (path) =>
      /^~?\/[^\0]*[^\0/]$/.test(path) && !path.includes(':/') && !path.split('/').includes('..'),
    'the path of a file, from "~/" or "/", with no ".." and no ":/"',
  );

export function keyOf({ file, path }: Address): string {
  const [name = ''] = path;
  if (path.length === 1 && /^[^:/]+$/.test(name)) return `${file}:${name}`;
  return `${file}:${path.map((each) => `/${each.replaceAll('~', '~0').replaceAll('/', '~1')}`).join('')}`;
}

export function pathIn(pointer: string): Path {
  const names = pointer.split('/').slice(1);
  return names.map((name) => name.replaceAll('~1', '/').replaceAll('~0', '~'));
}

/** A file's name alone has an empty path. */
export function addressOf(key: string): Address {
  const pointer = key.indexOf(':/');
  if (pointer >= 0) return { file: key.slice(0, pointer), path: pathIn(key.slice(pointer + 1)) };
  const colon = key.lastIndexOf(':');
  return colon > key.lastIndexOf('/')
    ? { file: key.slice(0, colon), path: [key.slice(colon + 1)] }
    : { file: key, path: [] };
}

export const fileOf = (key: string): string => addressOf(key).file;

/** `fold` gives the one spelling of a name. */
export function normalKey(machine: Machine, key: string, fold = (name: string) => name): string {
  const { file, path } = addressOf(key);
  if (!/^~?\//.test(file)) return key;
  const short = machine.abbreviate(file);
  return path.length === 0 ? short : keyOf({ file: short, path: path.map(fold) });
}
