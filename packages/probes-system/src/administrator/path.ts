import type { Machine } from '@niwa/model';
import * as z from 'zod';

/** Its start means that no program can take it for an option. */
export const path: z.ZodString = z
  .string()
  .regex(/^(?!.*\/\.\.(\/|$))~?\/\P{Cc}*$/u, 'a path from "~/" or "/" with no ".."');

/** A path's one spelling. Any other text stays as it is. */
export function normalPath({ abbreviate, paths }: Machine, text: string): string {
  return path.safeParse(text).success ? abbreviate(text.replace(/^~/, () => paths.home)) : text;
}
