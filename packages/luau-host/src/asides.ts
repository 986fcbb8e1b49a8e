import { type Held, refuse } from '@niwa/kind';
import type { Diagnostic, Run } from '@niwa/model';

const NOT_ASIDE: Diagnostic = {
  message: "a kind's own functions can neither declare a resource nor read a result",
  remedy: 'Do that outside them.',
};

/**
 * Calls into the script on a kind's behalf, one at a time. The engine is waiting for the answer,
 * so the function cannot wait for the engine.
 */
export class Asides {
  /** While one is running: the run as that function sees it. */
  run?: Run;
  readonly #whole: Run;
  #last: Promise<unknown> = Promise.resolve();

  constructor(whole: Run) {
    this.#whole = whole;
  }

  forbid(): void {
    if (this.run) refuse(NOT_ASIDE);
  }

  call(callback: () => Promise<Held>): Promise<Held> {
    const forbidden = (): never => refuse(NOT_ASIDE);
    const answer = this.#last.then(() => {
      this.run = {
        pass: this.#whole.pass,
        settle: async () => {},
        markPartial: () => {},
        isAcknowledged: (identity) => this.#whole.isAcknowledged(identity),
        declare: forbidden,
        attempt: forbidden,
        whole: forbidden,
        define: forbidden,
        close: forbidden,
      };
      return callback().finally(() => {
        this.run = undefined;
      });
    });
    this.#last = answer.catch(() => {});
    return answer;
  }
}
