import { type Datum, type Guard, Unknown } from './values.ts';
import { either } from './varying.ts';

/** Whether a block runs: surely, not with this machine's data, where nobody can tell, or on some machines. */
export type Certainty = 'sure' | 'off' | 'unsure' | Guard;

/** The variables of one block. What it assigns reaches those outside only where it runs. */
export class Scope {
  readonly #own = new Map<string, Datum>();
  /** What the outer variables that it has assigned held before. */
  readonly #before = new Map<string, Datum>();
  readonly #outer: Scope | undefined;
  readonly #certainty: Certainty;

  constructor(outer?: Scope, certainty: Certainty = 'sure') {
    this.#outer = outer;
    this.#certainty = certainty;
  }

  get(name: string): Datum {
    const own = this.#own.get(name);
    if (own !== undefined) return own;
    return this.#outer ? this.#outer.get(name) : new Unknown(`${name} is never set`);
  }

  declare(name: string, value: Datum): this {
    this.#own.set(name, value);
    this.#before.delete(name);
    return this;
  }

  assign(name: string, value: Datum): void {
    const certainty = this.#certainty;
    if (this.#outer && (!this.#own.has(name) || this.#before.has(name))) {
      if (certainty === 'sure') {
        this.#outer.assign(name, value);
        return;
      }
      if (!this.#before.has(name)) this.#before.set(name, this.#outer.get(name));
      const before = this.#before.get(name) ?? null;
      const after = typeof certainty === 'object' ? either(certainty, value, before) : undefined;
      if (certainty !== 'off')
        this.#outer.assign(name, after ?? new Unknown(`${name} is set under a condition`));
    }
    this.#own.set(name, value);
  }
}
