/** The interrupt fires on every turn of every loop, where reading the time would be felt. */
const TICKS_PER_READING = 64;

/** Counts the time that a script spends running, and not the time that it waits for niwa. */
export class ScriptClock {
  #deadline: number;
  #stoppedAt?: number;
  #ticks = 0;

  constructor(milliseconds: number) {
    this.#deadline = performance.now() + milliseconds;
  }

  stop(): void {
    this.#stoppedAt ??= performance.now();
  }

  start(): void {
    if (this.#stoppedAt !== undefined) this.#deadline += performance.now() - this.#stoppedAt;
    this.#stoppedAt = undefined;
  }

  expired(): boolean {
    return ++this.#ticks % TICKS_PER_READING === 0 && performance.now() > this.#deadline;
  }
}
