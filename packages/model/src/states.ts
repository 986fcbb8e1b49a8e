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
export type Response = 'acknowledge' | 'act' | 'leave' | 'forget' | 'nothing';

/** What pull does. `ask` is a proposal that only a person's own word accepts. */
export type PullResponse = 'propose' | 'ask' | 'offer' | 'nothing';

export interface Verdict<S = State | UndeclaredState> {
  readonly state: S;
  readonly apply: Response;
  readonly pull: PullResponse;
}

/** How the three states of a present, declared resource compare. */
export interface Comparison {
  readonly actualIsDeclared: boolean;
  readonly actualIsAcknowledged: boolean;
  readonly declaredIsAcknowledged: boolean;
  /** Replacing what is there could destroy a person's work, as with a file's bytes. */
  readonly precious: boolean;
  /** Its last step was cut short or failed, so what is there may only look whole. */
  readonly unfinished?: boolean;
}

export interface Presence {
  readonly declared: boolean;
  readonly actual: boolean;
  readonly acknowledged: boolean;
}

interface Row<When, S> {
  readonly when: When;
  readonly state: S;
}

const row = (declared: 0 | 1, actual: 0 | 1, acknowledged: 0 | 1): Presence => ({
  declared: declared === 1,
  actual: actual === 1,
  acknowledged: acknowledged === 1,
});

const VERDICTS = {
  'in-sync': { apply: 'acknowledge', pull: 'nothing' },
  pending: { apply: 'act', pull: 'nothing' },
  missing: { apply: 'act', pull: 'propose' },
  drift: { apply: 'leave', pull: 'propose' },
  conflict: { apply: 'leave', pull: 'ask' },
  protected: { apply: 'leave', pull: 'ask' },
  manual: { apply: 'nothing', pull: 'nothing' },
  skipped: { apply: 'nothing', pull: 'nothing' },
  unknown: { apply: 'nothing', pull: 'nothing' },
  orphan: { apply: 'nothing', pull: 'offer' },
  unmanaged: { apply: 'nothing', pull: 'propose' },
  gone: { apply: 'forget', pull: 'nothing' },
  foreign: { apply: 'nothing', pull: 'nothing' },
} as const satisfies Record<State | UndeclaredState, Omit<Verdict, 'state'>>;

export function verdictOf<S extends State | UndeclaredState>(state: S): Verdict<S> {
  return { state, ...VERDICTS[state] };
}

/** Every combination of declared, actual and acknowledged. The first two defer to `VALUE_ROWS`. */
export const PRESENCE_ROWS: readonly Row<Presence, State | UndeclaredState>[] = [
  { when: row(1, 1, 1), state: 'in-sync' },
  { when: row(1, 1, 0), state: 'in-sync' },
  { when: row(1, 0, 1), state: 'missing' },
  { when: row(1, 0, 0), state: 'pending' },
  { when: row(0, 1, 1), state: 'orphan' },
  { when: row(0, 1, 0), state: 'unmanaged' },
  { when: row(0, 0, 1), state: 'gone' },
  { when: row(0, 0, 0), state: 'foreign' },
];

/** For a resource that is both declared and present. The first row that matches decides. */
const VALUE_ROWS: readonly Row<Partial<Comparison & Presence>, State>[] = [
  { when: { actualIsDeclared: true, unfinished: true }, state: 'pending' },
  { when: { actualIsDeclared: true }, state: 'in-sync' },
  { when: { acknowledged: true, actualIsAcknowledged: true }, state: 'pending' },
  { when: { acknowledged: true, declaredIsAcknowledged: true }, state: 'drift' },
  { when: { acknowledged: true }, state: 'conflict' },
  { when: { acknowledged: false, precious: true }, state: 'protected' },
  { when: { acknowledged: false }, state: 'pending' },
];

function matches<T extends object>(when: T, facts: T): boolean {
  for (const name in when) if (when[name] !== facts[name]) return false;
  return true;
}

/** The one verdict that every verb is a view of. `comparison` matters only in the first two rows. */
export function decide(
  presence: Presence & { declared: true },
  comparison?: Comparison,
): Verdict<State>;
export function decide(presence: Presence, comparison?: Comparison): Verdict;
export function decide(presence: Presence, comparison?: Comparison): Verdict {
  const byValue = presence.declared && presence.actual && comparison !== undefined;
  const rows = byValue ? VALUE_ROWS : PRESENCE_ROWS;
  const facts: Partial<Comparison & Presence> = Object.assign({}, presence, comparison);
  const found = rows.find(({ when }) => matches(when, facts));
  if (!found) throw new Error(`the states tables have no row for ${JSON.stringify(facts)}`);
  return verdictOf(found.state);
}

/** Whether a state lets `plan` exit 0 and `--verify` pass. */
export function isSettled(state: State): boolean {
  return state === 'in-sync' || state === 'manual' || state === 'skipped';
}
