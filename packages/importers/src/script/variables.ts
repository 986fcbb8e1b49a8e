import { BREW_PREFIX, HOME } from '@niwa/kind/importing';
import { not, ON_A_MAC } from '@niwa/model';
import type { Flow } from './flow.ts';
import { HOST, TEMPORARY, UNKNOWN } from './marks.ts';
import { always, assigned, current, type Varying } from './varying.ts';

/** A variable's items. A plain one has one, and one that is unset has none. */
type Items = readonly string[];
/** Nothing, where the script has not touched it. */
type Slot = Varying<Items | undefined>;

const UNTOUCHED: Slot = always(undefined);

const GIVEN: Readonly<Record<string, Slot>> = {
  HOME: always([HOME]),
  HOSTNAME: always([HOST]),
  HOST: always([HOST]),
  TMPDIR: always([TEMPORARY]),
  HOMEBREW_PREFIX: always([BREW_PREFIX]),
  OSTYPE: [
    { when: ON_A_MAC, value: [`darwin${UNKNOWN}`] },
    { when: not(ON_A_MAC), value: ['linux-gnu'] },
  ],
};

/** A script's variables. `@` is its arguments, or those of the function in hand. */
export class Variables {
  readonly #flow: Flow;
  #slots = new Map<string, Slot>(Object.entries(GIVEN));
  #exported = new Set([...Object.keys(GIVEN), 'PWD']);
  /** The outer values of the innermost function's own variables. */
  #hidden?: Map<string, Slot>;

  constructor(flow: Flow) {
    this.#flow = flow;
  }

  /** Nothing, for one that can only come from outside the script. */
  get(name: string): Items | undefined {
    return current(this.#flow, this.#slot(name), [UNKNOWN]);
  }

  set(name: string, items: Items): void {
    this.#slots.set(name, assigned(this.#flow, this.#slot(name), items));
  }

  /** Of every name in a text, which may change any of them. */
  forget(text: string): void {
    for (const name of text.match(/[a-z_]\w*/gi) ?? []) {
      if (!Object.hasOwn(GIVEN, name)) this.set(name, [UNKNOWN]);
    }
  }

  /** How many items it was last given. */
  sizeOf(name: string): number {
    return this.#slot(name)[0]?.value?.length ?? 0;
  }

  export(name: string): void {
    this.#exported.add(name);
  }

  /** Makes a variable a function's own, so that its outer value comes back at the end. */
  declareLocal(name: string): void {
    if (!this.#hidden?.has(name)) this.#hidden?.set(name, this.#slot(name));
  }

  /** Runs `body` with these values, which end with it. */
  binding<T>(values: Readonly<Record<string, Items>>, body: () => T): T {
    const outer = Object.keys(values).map((name) => [name, this.#slot(name)] as const);
    for (const [name, items] of Object.entries(values)) this.#slots.set(name, always(items));
    try {
      return body();
    } finally {
      for (const [name, slot] of outer) this.#slots.set(name, slot);
    }
  }

  inFunction<T>(body: () => T): T {
    const outer = this.#hidden;
    const hidden = new Map<string, Slot>();
    this.#hidden = hidden;
    const result = body();
    for (const [name, slot] of hidden) this.#slots.set(name, slot);
    this.#hidden = outer;
    return result;
  }

  /** What a subshell sets ends with it. Another program sees only what was exported. */
  inSubshell<T>(body: () => T, isProgram = false): T {
    const [slots, exported, hidden] = [this.#slots, this.#exported, this.#hidden];
    this.#slots = new Map([...slots].filter(([name]) => !isProgram || exported.has(name)));
    [this.#exported, this.#hidden] = [new Set(exported), undefined];
    const result = body();
    [this.#slots, this.#exported, this.#hidden] = [slots, exported, hidden];
    return result;
  }

  #slot(name: string): Slot {
    return this.#slots.get(name) ?? UNTOUCHED;
  }
}
