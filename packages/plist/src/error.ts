import { LIMITS } from '@niwa/model';

/** The bytes are not a property list that can be read whole. */
export class PlistError extends Error {
  override readonly name = 'PlistError';
}

export function checkDepth(depth: number): void {
  if (depth > LIMITS.nesting) {
    throw new PlistError(`it nests deeper than ${LIMITS.nesting} levels, which is the limit`);
  }
}

export function checkedDate(milliseconds: number): Date {
  const date = new Date(milliseconds);
  if (Number.isNaN(date.getTime())) throw new PlistError('it holds a date that is not one');
  return date;
}
