import { MANY_TESTS, MOST_QUESTIONS } from '@niwa/kind/importing';
import {
  allOf,
  answered,
  anyOf,
  type Condition,
  given,
  not,
  type Question,
  questionsOf,
  sameCondition,
} from '@niwa/model';

export type Jump = 'exit' | 'return' | 'break' | 'continue';

/** Each one more doubles the work. */
const MOST_FORKS = 6;

export function isSayable(condition: Condition): boolean {
  return questionsOf(condition).every(([question]) => !('unknown' in question));
}

/** Where a condition holds, whatever running the script would tell. */
export function surely(condition: Condition): Condition {
  return answered(condition, (question, negated) => ('unknown' in question ? negated : undefined));
}

/** The same condition, asking each question in turn. That shows what cancels out. */
function unfolded(condition: Condition): Condition {
  const [[question] = []] = questionsOf(condition);
  if (!question) return condition;
  const [yes, no] = [
    unfolded(given(question, condition)),
    unfolded(given(not(question), condition)),
  ];
  if (sameCondition(yes, no)) return yes;
  return anyOf(allOf(question, yes), allOf(not(question), no));
}

function shortened(condition: Condition): Condition {
  const questions = questionsOf(condition);
  const distinct = new Set(
    questions.map(([question]) =>
      'is' in question && question.fact !== 'name' ? question.fact : JSON.stringify(question),
    ),
  );
  if (distinct.size === questions.length || distinct.size > MOST_FORKS) return condition;
  const other = unfolded(condition);
  return questionsOf(other).length < questions.length ? other : condition;
}

/** Thrown when a value hangs on a question. The command is then read once for each answer. */
export class Fork extends Error {
  readonly question: Question;

  constructor(question: Question) {
    super('a value depends on the machine');
    this.question = question;
  }
}

/** The machines on which the command in hand runs. */
export class Flow {
  /** What the branches around it ask. */
  #branch: Condition = true;
  /** Where each sort of jump has been taken, and has not yet landed. */
  #jumps: Partial<Record<Jump, Condition>> = {};
  #now: Condition = true;
  #forks = 0;
  #unknowns = 0;

  get now(): Condition {
    return this.#now;
  }

  get canFork(): boolean {
    return this.#forks < MOST_FORKS;
  }

  /** An answer that only running the script would give. Asked twice, it may differ. */
  unknown(text: string): Condition {
    return { unknown: text, id: ++this.#unknowns };
  }

  bounded(condition: Condition): Condition {
    const short = shortened(condition);
    return questionsOf(short).length > MOST_QUESTIONS ? this.unknown(MANY_TESTS) : short;
  }

  under<T>(condition: Condition, body: () => T): T {
    const outer = this.#branch;
    this.#branch = this.bounded(allOf(outer, condition));
    this.#settle();
    try {
      return body();
    } finally {
      this.#branch = outer;
      this.#settle();
    }
  }

  /** Where a choice between two bodies succeeds. */
  either(test: Condition, then: () => Condition, otherwise: () => Condition): Condition {
    const [yes, no] = [this.under(test, then), this.under(not(test), otherwise)];
    return this.bounded(yes === no ? yes : anyOf(allOf(test, yes), allOf(not(test), no)));
  }

  /** Runs a body, which must change nothing until it has all of its values. */
  forking(body: () => Condition): Condition {
    try {
      return body();
    } catch (error) {
      if (!(error instanceof Fork)) throw error;
      const again = (): Condition => this.forking(body);
      this.#forks++;
      const status = this.either(error.question, again, again);
      this.#forks--;
      return status;
    }
  }

  jump(word: Jump, where: Condition): void {
    this.#jumps[word] = this.bounded(anyOf(this.#jumps[word] ?? false, where));
    this.#settle();
  }

  /** Runs something that these jumps go to the end of. */
  landing<T>(words: readonly Jump[], body: () => T): T {
    const outer = { ...this.#jumps };
    const result = body();
    for (const word of words) this.#jumps[word] = outer[word];
    this.#settle();
    return result;
  }

  #settle(): void {
    const passed = Object.values(this.#jumps).map((where) => not(where ?? false));
    this.#now = this.bounded(allOf(this.#branch, ...passed));
  }
}
