// The paths that only the calls for files take.
import type { Scope } from '@niwa/kind';
import { climbs } from '@niwa/kind/targets';
import type { Machine } from '@niwa/model';
import * as z from 'zod';
import { SELF } from './entry.ts';
import type { Spec } from './spec.ts';

const IN_REPO = /^@self(\/[^/\0]+)+\/*$/;
const trimmed = (path: string): string => path.replace(/(?<!^~?)\/+$/, '');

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
const PREFERENCES =
  /^~?\/Library\/(Containers\/[^/]+\/Data\/Library\/)?Preferences\/(ByHost\/)?[^/]+\.plist$/i;

export function warnOfPreferences(machine: Machine, scope: Scope<Spec>, path: string): void {
  if (!PREFERENCES.test(machine.abbreviate(path))) return;
  scope.warn(
    `macOS serves ${path} from memory, and will ignore or overwrite the file; declare its keys with niwa.defaults`,
  );
}
