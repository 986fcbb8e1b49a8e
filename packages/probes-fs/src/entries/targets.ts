// The paths and modes that the calls take.
import { refuse, type Scope } from '@niwa/kind';
import type { Machine } from '@niwa/model';
import * as z from 'zod';
import { SELF } from './entry.ts';
import type { Spec } from './spec.ts';

export const TARGET = /^(~\/|\/)[^\0]*$/;
const IN_REPO = /^@self(\/[^/\0]+)+\/*$/;
const climbs = (path: string): boolean => path.split('/').includes('..');
const trimmed = (path: string): string => path.replace(/(?<!^~?)\/+$/, '');

export const target: z.ZodType<string> = z
  .string()
  .refine((path) => TARGET.test(path) && !climbs(path), 'a path from "~/" or "/" with no ".."');
export const source: z.ZodType<string> = z
  .string()
  .refine((path) => IN_REPO.test(path) && !climbs(path), 'a path from "@self/" with no ".."')
  .transform(trimmed);
export const anywhere = (pattern: RegExp, expected: string): z.ZodType<string> =>
  z
    .string()
    .refine(
      (path) => (path.startsWith(SELF) ? IN_REPO.test(path) && !climbs(path) : pattern.test(path)),
      expected,
    )
    .transform(trimmed);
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

const PREFERENCES =
  /^~?\/Library\/(Containers\/[^/]+\/Data\/Library\/)?Preferences\/(ByHost\/)?[^/]+\.plist$/i;

export function warnOfPreferences(machine: Machine, scope: Scope<Spec>, path: string): void {
  if (!PREFERENCES.test(machine.abbreviate(path))) return;
  scope.warn(
    `macOS serves ${path} from memory, and will ignore or overwrite the file; declare its keys with niwa.defaults`,
  );
}
