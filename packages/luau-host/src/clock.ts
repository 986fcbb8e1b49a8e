import { cpuUsage, uptime } from 'node:process';

/** The interrupt fires on every turn of every loop, where reading the time would be felt. */
const TICKS_PER_READING = 64;
/** Processor time costs a system call to read, so it is read only once a script has run this long. */
const BY_THE_WALL_MILLISECONDS = 200;

/** Both are in milliseconds. */
interface Readings {
  wall(): number;
  processor(): number;
}

const OF_THIS_PROCESS: Readings = {
  wall: () => uptime() * 1000,
  processor() {
    const { user, system } = cpuUsage();
    return (user + system) / 1000;
  },
};

/** Counts the processor time that a script takes, so neither niwa's work nor a busy machine's. */
export class ScriptClock {
  readonly #readings: Readings;
  #allowed: number;
  #used = 0;
  #byTheWall = true;
  #startedAt?: number;
  #ticks = 0;

  constructor(milliseconds: number, readings: Readings = OF_THIS_PROCESS) {
    this.#readings = readings;
    this.#allowed = milliseconds;
    this.start();
  }

  stop(): void {
    this.#count();
    this.#startedAt = undefined;
  }

  start(): void {
    this.#startedAt ??= this.#now();
  }

  extend(milliseconds: number): void {
    this.#allowed += milliseconds;
  }

  expired(): boolean {
    if (++this.#ticks % TICKS_PER_READING !== 0) return false;
    this.#count();
    return this.#used > this.#allowed;
  }

  /** One reading ends a stretch and starts the next. With two, the time between them would be lost. */
  #count(): void {
    if (this.#startedAt === undefined) return;
    const now = this.#now();
    this.#used += now - this.#startedAt;
    this.#startedAt = now;
    if (this.#byTheWall && this.#used > BY_THE_WALL_MILLISECONDS) {
      this.#used = BY_THE_WALL_MILLISECONDS;
      this.#byTheWall = false;
      this.#startedAt = this.#now();
    }
  }

  #now(): number {
    return this.#byTheWall ? this.#readings.wall() : this.#readings.processor();
  }
}
