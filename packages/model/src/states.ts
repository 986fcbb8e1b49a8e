/** Where a declared resource stands. */
export type State =
  | 'in-sync'
  | 'pending'
  | 'missing'
  | 'drift'
  | 'conflict'
  | 'protected'
  | 'manual'
  | 'skipped'
  | 'unknown';

/** Where a resource that no line declares stands. */
export type UndeclaredState = 'orphan' | 'unmanaged' | 'gone' | 'foreign';

/** What apply does about a verdict. `leave` becomes `act` when it is forced. */
export type Response = 'acknowledge' | 'act' | 'leave' | 'offer' | 'forget' | 'nothing';

export interface Verdict<S = State | UndeclaredState> {
  readonly state: S;
  readonly apply: Response;
}

/** How the three states of a present, declared resource compare. */
export interface Comparison {
  readonly actualIsDeclared: boolean;
  readonly actualIsAcknowledged: boolean;
  readonly declaredIsAcknowledged: boolean;
  /** Replacing what is there could destroy a person's work, as with a file's bytes. */
  readonly precious: boolean;
}

export interface Presence {
  readonly declared: boolean;
  readonly actual: boolean;
  readonly acknowledged: boolean;
}

interface Row<When, S> extends Verdict<S> {
  readonly when: When;
}

const row = (declared: 0 | 1, actual: 0 | 1, acknowledged: 0 | 1): Presence => ({
  declared: declared === 1,
  actual: actual === 1,
  acknowledged: acknowledged === 1,
});

/** Every combination of declared, actual and acknowledged. The first two defer to `VALUE_ROWS`. */
export const PRESENCE_ROWS: readonly Row<Presence, State | UndeclaredState>[] = [
  { when: row(1, 1, 1), state: 'in-sync', apply: 'acknowledge' },
  { when: row(1, 1, 0), state: 'in-sync', apply: 'acknowledge' },
  { when: row(1, 0, 1), state: 'missing', apply: 'act' },
  { when: row(1, 0, 0), state: 'pending', apply: 'act' },
  { when: row(0, 1, 1), state: 'orphan', apply: 'offer' },
  { when: row(0, 1, 0), state: 'unmanaged', apply: 'nothing' },
  { when: row(0, 0, 1), state: 'gone', apply: 'forget' },
  { when: row(0, 0, 0), state: 'foreign', apply: 'nothing' },
];

/** For a resource that is both declared and present. The first row that matches decides. */
export const VALUE_ROWS: readonly Row<Partial<Comparison & Presence>, State>[] = [
  { when: { actualIsDeclared: true }, state: 'in-sync', apply: 'acknowledge' },
  { when: { acknowledged: true, actualIsAcknowledged: true }, state: 'pending', apply: 'act' },
  { when: { acknowledged: true, declaredIsAcknowledged: true }, state: 'drift', apply: 'leave' },
  { when: { acknowledged: true }, state: 'conflict', apply: 'leave' },
  { when: { acknowledged: false, precious: true }, state: 'protected', apply: 'leave' },
  { when: { acknowledged: false }, state: 'pending', apply: 'act' },
];

/** The one verdict that every verb is a view of. `comparison` matters only in the first two rows. */
export function decide(
  presence: Presence & { declared: true },
  comparison?: Comparison,
): Verdict<State>;
export function decide(presence: Presence, comparison?: Comparison): Verdict;
export function decide(presence: Presence, comparison?: Comparison): Verdict {
  const byValue = presence.declared && presence.actual && comparison !== undefined;
  const rows = byValue ? VALUE_ROWS : PRESENCE_ROWS;
  const facts: Record<string, boolean> = { ...presence, ...comparison };
  const found = rows.find(({ when }) =>
    Object.entries(when).every(([name, truth]) => facts[name] === truth),
  );
  if (!found) throw new Error(`the states tables have no row for ${JSON.stringify(facts)}`);
  return { state: found.state, apply: found.apply };
}

/** Whether a state lets `plan` exit 0 and `--verify` pass. */
export function isSettled(state: State): boolean {
  return state === 'in-sync' || state === 'manual' || state === 'skipped';
}
