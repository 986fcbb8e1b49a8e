export { type ApplyOptions, apply, type Choices, type Preview } from './apply.ts';
export { type Context, createContext } from './context.ts';
export { type Explanation, explain } from './explain.ts';
export type { ApplyReport, Outcome, Progress } from './outcome.ts';
export { check, type PlanOptions, plan, type Verification, verify } from './plan.ts';
export { readJournal } from './recovery.ts';
export type { Undoing, UndoOutcome } from './reverser.ts';
export { type UndoOptions, type UndoReport, undo } from './undo.ts';
