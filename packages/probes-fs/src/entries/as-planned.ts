import type { Run } from '@niwa/model';

/**
 * Reads of the repo that an apply's second pass answers as its plan did, so that a source which is
 * saved meanwhile waits for the next apply. What the plan never asked for is read afresh.
 */
export function asPlanned<T>(read: (source: string) => T): (run: Run) => (source: string) => T {
  let planned: { run?: Run; answers: Map<string, T> } = { answers: new Map() };
  return (run) => (source) => {
    if (run.pass === 'apply') return planned.answers.get(source) ?? read(source);
    if (run.pass !== 'plan') return read(source);
    if (planned.run !== run) planned = { run, answers: new Map() };
    const answer = planned.answers.get(source) ?? read(source);
    planned.answers.set(source, answer);
    return answer;
  };
}
