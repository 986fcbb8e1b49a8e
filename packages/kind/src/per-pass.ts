import type { Run } from '@niwa/model';

/**
 * A yes-or-no question about the machine. It is asked once in a pass, after the work queued so far
 * is done. On a new machine the answer is no.
 */
export function perPass(
  look: (name: string) => boolean,
): (run: Run, name: string) => boolean | Promise<boolean> {
  const answers = new WeakMap<Run, Map<string, boolean>>();
  return (run, name) => {
    if (run.pass === 'new-machine') return false;
    const known = answers.get(run) ?? new Map<string, boolean>();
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
