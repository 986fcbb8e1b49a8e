// All that the CLI uses. Only this repository can import it; `library/` is what others get.
import type { Machine } from '@niwa/model';
import type { Context as ContextOn } from './context.ts';

export type Context = ContextOn<Machine>;

export { type ApplyOptions, apply, type Choices, type Preview } from './apply.ts';
export { createContext } from './context.ts';
export { describe, maskLines, sidesOf, summarise } from './discretion.ts';
export { type Explanation, explain } from './explain.ts';
export { loadWhole } from './fetch.ts';
export { asOrphans, inOrderOfRemoval } from './orphans.ts';
export type { ApplyReport, Outcome, Progress } from './outcome.ts';
export { isFailure } from './outcome.ts';
export { check, everything, type PlanOptions, plan, type Verification, verify } from './plan.ts';
export { readJournal } from './recovery.ts';
export { rehearsed } from './rehearsed.ts';
export type { Undoing, UndoOutcome } from './reverser.ts';
export { type Proposal, type Survey, survey, watch } from './survey.ts';
export { type Transacted, type Transaction, transact } from './transaction.ts';
export { type UndoOptions, type UndoReport, undo, verbOf } from './undo.ts';
export { isAsked, type Upgraded, upgrade } from './upgrade.ts';
export { type Offers, offers, type Standing } from './upgrade-offers.ts';
export { moveOf } from './upgrade-step.ts';
export { upstream } from './upstream.ts';
