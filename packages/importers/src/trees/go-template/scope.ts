import { type Datum, Unknown } from './values.ts';

/** Whether a block runs: surely, not with this machine's data, or only on some machines. */
export type Certainty = 'sure' | 'off' | 'unsure';

/** The variables of one block. What it assigns reaches those outside only if it surely runs. */
export class Scope {
  readonly #own = new Map<string, Datum>();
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
    return this;
  }

  assign(name: string, value: Datum): void {
    if (!this.#own.has(name)) {
      if (this.#certainty === 'sure') {
        this.#outer?.assign(name, value);
        return;
      }
      if (this.#certainty === 'unsure')
        this.#outer?.assign(name, new Unknown(`${name} is set under a condition`));
    }
    this.#own.set(name, value);
  }
}
