import { allOf, type Condition, not, questionsOf } from '@niwa/model';
import type { Origin } from './finding.ts';

/** Past this, a condition is more than anyone would read, and working with it would take long. */
export const MOST_QUESTIONS = 12;
export const MANY_TESTS = 'many tests together';

/** What is left of an earlier line, once a later one has had its way wherever it applies. */
export function overridden<T extends Origin>(earlier: T, later: Condition = true): T[] {
  const when = allOf(earlier.when ?? true, not(later));
  if (questionsOf(when).length > MOST_QUESTIONS)
    return [{ ...earlier, when: { unknown: MANY_TESTS } }];
  return when === false ? [] : [{ ...earlier, when }];
}
