import { below, type Declaration, type PlanItem } from '@niwa/model';
import type { Context } from './context.ts';

/** Whether a resource cannot be made true without an earlier one: by its kind's word, for a program, or as its place. */
export function needs(
  { kinds }: Context,
  { declared, lacks }: PlanItem,
  earlier: Declaration,
): boolean {
  const [own, other] = [kinds.get(declared.kind), kinds.get(earlier.kind)];
  if (own.write.needs?.(declared, earlier)) return true;
  if (lacks !== undefined && other.write.provides?.(earlier, lacks)) return true;
  const place = own.identity?.occupies?.(declared.key, declared);
  const holder = other.identity?.occupies?.(earlier.key, earlier);
  return !!place && !!holder && !!below(holder.at, place.at);
}
