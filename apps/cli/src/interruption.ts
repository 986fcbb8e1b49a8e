const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** How long the step in hand has to end, after a signal that no person is there to repeat. */
const GRACE_MILLISECONDS = 5000;

/**
 * Turns Ctrl-C into a request to stop after the step in hand. Until it is armed, and from the
 * second signal on, the process just ends: the intent log makes that safe too. So it does when
 * the step outlasts a SIGTERM or a SIGHUP.
 */
export class Interruption {
  readonly #controller = new AbortController();
  readonly signal: AbortSignal = this.#controller.signal;

  arm(): void {
    const stop = (signal: NodeJS.Signals): void => {
      for (const name of SIGNALS) process.off(name, stop);
      this.#controller.abort();
      if (signal !== 'SIGINT')
        setTimeout(() => process.kill(process.pid, signal), GRACE_MILLISECONDS).unref();
    };
    for (const name of SIGNALS) process.on(name, stop);
  }
}

/** Leaves Ctrl-C to a program that has the terminal, and that may take it for a key. */
export async function ignoringCtrlC(work: () => Promise<void>): Promise<void> {
  const ignore = (): void => {};
  process.on('SIGINT', ignore);
  await work().finally(() => process.off('SIGINT', ignore));
}
