// What a step records beyond an install or a removal.
import { effectFields, type Step } from '@niwa/model';
import * as z from 'zod';

/** The cask took over an app that was already there, so undo must leave both alone. */
export const ADOPTED = 'PackageAdopted';
export const REPAIRED = 'PackageRepaired';
/** A cask that somebody else's install left half done. Those remains are not niwa's to clear. */
export const UNTOUCHED = 'PackageUntouched';

const reserve = z.object({ kept: z.array(z.string()).catch([]) });

/** The files of which a step had copies in reserve. */
export function keptBy({ effect }: Step): string[] {
  return reserve.parse(effectFields(effect)).kept;
}
