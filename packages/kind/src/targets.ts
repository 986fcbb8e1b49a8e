// The paths and modes that calls take, whatever they put there.
import type { Machine } from '@niwa/model';
import * as z from 'zod';
import { refuse } from './script.ts';

export const TARGET = /^(~\/|\/)[^\0]*$/;
export const climbs = (path: string): boolean => path.split('/').includes('..');

export const target: z.ZodType<string> = z
  .string()
  .refine((path) => TARGET.test(path) && !climbs(path), 'a path from "~/" or "/" with no ".."');

const OCTAL = 'a string of octal digits such as "600"';
export const mode: z.ZodType<number> = z
  .string(OCTAL)
  .regex(/^[0-7]{1,4}$/, OCTAL)
  .transform((digits) => Number.parseInt(digits, 8));

/** The key of a target that may be replaced, which the home folder and the root may not. */
export function replaceable(machine: Machine, path: string): string {
  const key = machine.abbreviate(path);
  if (key !== '~' && key !== '/') return key;
  return refuse({
    message: `"${path}" is ${key === '~' ? 'the home folder' : 'the root'} itself, which cannot be replaced`,
    remedy: 'Name something inside it.',
    mark: path,
  });
}

/** niwa has to read a file again to see that it is right. */
export function withMode(bits: number | undefined): { mode?: number } {
  if (bits === undefined) return {};
  if (bits & 0o400) return { mode: bits };
  return refuse({
    message: `mode "${bits.toString(8)}" would keep its owner, and so niwa, from reading it`,
    remedy: 'Give the owner the right to read, as in "600".',
    mark: 'mode',
  });
}
