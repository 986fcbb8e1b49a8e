import { cpuUsage } from 'node:process';

/** The interrupt fires on every turn of every loop, where reading the time would be felt. */
const TICKS_PER_READING = 64;

function millisecondsWorked(): number {
  const { user, system } = cpuUsage();
  return (user + system) / 1000;
}

/** Counts the processor time that a script takes, so neither niwa's work nor a busy machine's. */
export class ScriptClock {
  #deadline: number;
  #stoppedAt?: number;
  #ticks = 0;

  constructor(milliseconds: number) {
    this.#deadline = millisecondsWorked() + milliseconds;
  }

  stop(): void {
    this.#stoppedAt ??= millisecondsWorked();
  }

  start(): void {
    if (this.#stoppedAt !== undefined) this.#deadline += millisecondsWorked() - this.#stoppedAt;
    this.#stoppedAt = undefined;
  }

  extend(milliseconds: number): void {
    this.#deadline += milliseconds;
  }

  expired(): boolean {
    return ++this.#ticks % TICKS_PER_READING === 0 && millisecondsWorked() > this.#deadline;
  }
}
