// What a step of a formula or a cask records.
import { removalOf } from '@niwa/kind';
import { type Effect, effectFields, effectName } from '@niwa/model';
import * as z from 'zod';
import type { Package } from './package.ts';

export const INSTALLED = 'PackageInstalled';
/** The cask took over an app that was already there, so undo must leave both alone. */
export const ADOPTED = 'PackageAdopted';
/** The cask's app took the place of another version, which undo brings back from the archive. */
export const REPLACED = 'PackageReplaced';
export const REPAIRED = 'PackageRepaired';
/** A cask that somebody else's install left half done. Those remains are not niwa's to clear. */
export const UNTOUCHED = 'PackageUntouched';

const appCopy = z.object({
  file: z.string(),
  copy: z.string(),
  /** The ids of the file's user and group. */
  owner: z
    .string()
    .regex(/^\d+:\d+$/)
    .optional(),
});

/** A file or a folder that brew may delete, and where its copy is. */
export type AppCopy = z.infer<typeof appCopy>;

const recorded = z.object({
  copies: z.array(appCopy).catch([]),
  /** Up to niwa 0.3.0, the files that had a copy beside them. */
  kept: z.array(z.string()).catch([]),
  linked: z.boolean().optional().catch(undefined),
});

export const copiesOf = (effect: Effect): AppCopy[] => recorded.parse(effectFields(effect)).copies;

export const copiedBeside = (effect: Effect): string[] => recorded.parse(effectFields(effect)).kept;

export const wasLinked = (effect: Effect): boolean | undefined =>
  recorded.parse(effectFields(effect)).linked;

export function withFields(effect: Effect, fields: ReturnType<typeof effectFields>): Effect {
  return { [effectName(effect)]: { ...effectFields(effect), ...fields } };
}

/** Whether brew links a formula that it installs depends on what else is there, so a removal notes it. */
export function removalEffect(actual: Package | undefined): Effect {
  const effect = removalOf(actual?.version);
  const linked = actual?.flaws.includes('linked');
  return linked || actual?.kegOnly !== undefined ? withFields(effect, { linked }) : effect;
}
