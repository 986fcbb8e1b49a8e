import { allOf, type Condition, not } from '@niwa/model';
import type { Origin } from './finding.ts';

/** What is left of an earlier line, once a later one has had its way wherever it applies. */
export function overridden<T extends Origin>(earlier: T, later: Condition = true): T[] {
  const when = allOf(earlier.when ?? true, not(later));
  return when === false ? [] : [{ ...earlier, when }];
}
