/** Why the command in hand may not run, if it may not. */
export class Doubt {
  #reason?: string;
  /** The word that may have ended the function, the loop or its turn. */
  #jump?: string;

  get reason(): string | undefined {
    return this.#reason ?? (this.#jump && `an earlier ${this.#jump} may pass over it`);
  }

  exited(): void {
    this.#reason ??= 'the script has exited by then';
  }

  jumped(word: string): void {
    this.#jump ??= word;
  }

  during(reason: string, body: () => void): void {
    const outer = this.#reason;
    this.#reason ??= reason;
    body();
    this.#reason = outer;
  }

  /** Runs something that these words jump to the end of. */
  landing(words: RegExp, body: () => void): void {
    const outer = this.#jump;
    body();
    if (words.test(this.#jump ?? '')) this.#jump = outer;
  }
}
