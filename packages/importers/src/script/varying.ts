import { type Condition, given, questionsOf, sameCondition } from '@niwa/model';
import { type Flow, Fork, isSayable } from './flow.ts';

/** What something has been set to and on which machines, the latest first. */
export type Varying<T> = readonly { readonly when: Condition; readonly value: T }[];

const MOST_VALUES = 16;

export function always<T>(value: T): Varying<T> {
  return [{ when: true, value }];
}

/** With a new value wherever the command in hand runs. */
export function assigned<T>({ now }: Flow, old: Varying<T>, value: T): Varying<T> {
  if (now === false) return old;
  const kept = now === true ? [] : old.filter(({ when }) => !sameCondition(when, now));
  return [{ when: now, value }, ...kept].slice(0, MOST_VALUES);
}

/** Its value where the command in hand runs. Forks if that depends on the machine. */
export function current<T>(flow: Flow, varying: Varying<T>, unknown: T): T {
  for (const { when, value } of varying) {
    const left = flow.now === false || given(flow.now, when);
    if (left === true) return value;
    const [[question] = []] = questionsOf(left);
    if (question && isSayable(left) && flow.canFork) throw new Fork(question);
    if (question) break;
  }
  return unknown;
}
