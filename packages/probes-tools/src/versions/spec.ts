import type { Declaration, Problem } from '@niwa/model';
import * as z from 'zod';

/** Without a `version`, any will do. */
export const spec = z.object({ optional: z.boolean().optional(), version: z.string().optional() });
export type Spec = z.infer<typeof spec>;

export const semanticVersion: z.ZodString = z
  .string()
  .regex(/^v?\d+\.\d+\.\d+([-+][\w.+-]+)?$/, 'an exact version such as "1.2.3"');

/** Go writes `v1.2.0` for `1.2.0`, and to Python that is also `1.2`. */
export function isSameVersion(a: string, b: string): boolean {
  const plain = (version: string): string => version.replace(/^v|(\.0)+$/g, '');
  return plain(a) === plain(b);
}

/** Whether a registry's latest is a step forward. What is installed may be a later pre-release. */
export function isAhead(latest: string, installed: string): boolean {
  const release = (version: string): string =>
    /\d+(\.\d+)*/.exec(version)?.[0].replace(/(\.0)+$/, '') ?? '';
  const order = release(latest).localeCompare(release(installed), 'en', { numeric: true });
  return order >= 0 && !isSameVersion(latest, installed);
}

export function heldBy({ spec: { version } }: Declaration<Spec>): string | undefined {
  return version && `its line asks for ${version}`;
}

/** What `upgrade` says of a package that cannot run, which is not current at any version. */
export function needsRepair(flaw: string): Problem {
  return { message: flaw, remedy: 'Run `niwa apply`, which repairs it.' };
}
