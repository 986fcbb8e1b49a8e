import type { Answer } from './wire.ts';

interface Suspended<Returned> {
  /** The request whose handler is waiting for the script's function. */
  readonly request: Request;
  resume(returned: Returned): void;
}

interface Request {
  answer(answer: Answer): void;
  fail(error: unknown): void;
}

/**
 * Lets a handler call a function of the script without entering the VM twice. The request that is
 * waiting is answered "run this function"; the prelude runs it and asks again, and that second
 * request gets the handler's real answer.
 */
export class Trampoline<Returned> {
  readonly #suspended: Suspended<Returned>[] = [];
  #current?: Request;

  /** `handle` may finish at once, in which case the VM is not suspended at all. */
  serve(handle: () => Answer | Promise<Answer>): Answer | Promise<Answer> {
    const request: Request = { answer() {}, fail() {} };
    const outcome = handle();
    if (!(outcome instanceof Promise)) return outcome;
    outcome.then(
      (answer) => request.answer(answer),
      (error) => request.fail(error),
    );
    return this.#await(request);
  }

  async callBack(call: Answer): Promise<Returned> {
    // A handler may call back before it has returned to `serve`.
    await Promise.resolve();
    const request = this.#current;
    if (!request) throw new Error('a script function was called while the script was not waiting');
    return new Promise((resume) => {
      this.#suspended.push({ request, resume });
      request.answer(call);
    });
  }

  returned(returned: Returned): Promise<Answer> {
    const suspended = this.#suspended.pop();
    if (!suspended) throw new Error('the script returned from a call that nobody made');
    suspended.resume(returned);
    return this.#await(suspended.request);
  }

  #await(request: Request): Promise<Answer> {
    this.#current = request;
    return new Promise((resolve, reject) => {
      request.answer = (answer) => {
        this.#current = undefined;
        resolve(answer);
      };
      request.fail = (error) => {
        this.#current = undefined;
        reject(error);
      };
    });
  }
}
