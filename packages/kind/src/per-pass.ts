import type { Run } from '@niwa/model';

const lastAsked = new WeakMap<Run, string>();

/** The path or the program that the config has last asked about, if it has asked since this was last called. */
export function takeLastAsked(run: Run): string | undefined {
  const name = lastAsked.get(run);
  lastAsked.delete(run);
  return name;
}

/**
 * A question about the machine. It is asked once in a pass, after the work queued so far
 * is done. On a new machine the answer is no.
 */
export function perPass<Answer extends boolean | string>(
  look: (name: string) => Answer,
): (run: Run, name: string) => Answer | false | Promise<Answer> {
  const answers = new WeakMap<Run, Map<string, Answer>>();
  return (run, name) => {
    lastAsked.set(run, name);
    if (run.pass === 'new-machine') return false;
    const known = answers.get(run) ?? new Map<string, Answer>();
    answers.set(run, known);
    return (
      known.get(name) ??
      run.settle().then(() => {
        const answer = look(name);
        known.set(name, answer);
        return answer;
      })
    );
  };
}
