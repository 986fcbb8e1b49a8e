/** A fact of `niwa.machine`. */
export type MachineFact = 'platform' | 'arch' | 'name' | 'distro';

/** One thing that a config can ask about the machine. In a `like`, `*` and `?` are wildcards. */
export type Question =
  | { readonly fact: MachineFact; readonly is: string }
  | { readonly fact: MachineFact; readonly like: string }
  | { readonly exists: string; readonly type?: 'file' | 'directory' }
  | { readonly command: string }
  /** What only running a setup would answer, in its own words. No config can ask it. */
  | { readonly unknown: string; readonly id?: number };

/** When something applies. Make one with `not`, `allOf` and `anyOf`, which keep it short. */
export type Condition =
  | boolean
  | Question
  | { readonly not: Question }
  | { readonly all: readonly Condition[] }
  | { readonly any: readonly Condition[] };

/** The facts that have one of two values wherever niwa runs. */
const FACT_VALUES: Partial<Record<MachineFact, readonly [string, string]>> = {
  platform: ['darwin', 'linux'],
  arch: ['arm64', 'x86_64'],
};

export const ON_A_MAC: Question = { fact: 'platform', is: 'darwin' };

const keyOf = (condition: Condition): string => JSON.stringify(condition);

export function sameCondition(a: Condition = true, b: Condition = true): boolean {
  return keyOf(a) === keyOf(b);
}

/** A value that niwa never meets, such as the platform `windows`, is false. */
export function factIs(fact: MachineFact, value: string): Condition {
  return (FACT_VALUES[fact]?.includes(value) ?? true) && { fact, is: value };
}

export function not(condition: Condition): Condition {
  if (typeof condition === 'boolean') return !condition;
  if ('not' in condition) return condition.not;
  if ('all' in condition) return { any: condition.all.map(not) };
  if ('any' in condition) return { all: condition.any.map(not) };
  if (!('is' in condition)) return { not: condition };
  const other = FACT_VALUES[condition.fact]?.find((value) => value !== condition.is);
  return other ? { fact: condition.fact, is: other } : { not: condition };
}

/** A condition with the answers that `answer` has, and the other questions as they were. */
export function answered(
  condition: Condition,
  answer: (question: Question, negated: boolean) => boolean | undefined,
): Condition {
  if (typeof condition === 'boolean') return condition;
  if ('all' in condition || 'any' in condition) {
    const parts = 'all' in condition ? condition.all : condition.any;
    const left = parts.map((each) => answered(each, answer));
    if (left.every((each, at) => each === parts[at])) return condition;
    return 'all' in condition ? allOf(...left) : anyOf(...left);
  }
  if (!('not' in condition)) return answer(condition, false) ?? condition;
  const known = answer(condition.not, true);
  return known === undefined ? condition : !known;
}

/** Each question in a condition, and whether it is wanted to be false. */
export function questionsOf(condition: Condition): [question: Question, negated: boolean][] {
  if (typeof condition === 'boolean') return [];
  if ('all' in condition) return condition.all.flatMap(questionsOf);
  if ('any' in condition) return condition.any.flatMap(questionsOf);
  return ['not' in condition ? [condition.not, true] : [condition, false]];
}

/** What is left to ask of a condition, where another is known to hold. */
export function given(known: Condition, condition: Condition): Condition {
  if (typeof known === 'boolean') return condition;
  if ('all' in known) return known.all.reduce((left, each) => given(each, left), condition);
  if (sameCondition(known, condition)) return true;
  if (sameCondition(not(known), condition)) return false;
  if (typeof condition === 'object' && 'all' in condition && 'any' in known)
    return allOf(...condition.all.map((each) => given(known, each)));
  return answered(condition, (question) => {
    if (sameCondition(known, question)) return true;
    if (sameCondition(not(known), question)) return false;
    if (!('is' in question)) return undefined;
    // What each of several facts says alike, the choice between them says too.
    const [first, ...others] = ('any' in known ? known.any : [known]).map((each) =>
      typeof each === 'object' && 'is' in each ? factGiven(each, question) : undefined,
    );
    return others.every((each) => each === first) ? first : undefined;
  });
}

type Fact = Extract<Question, { is: string }>;

/** What one fact says of another. A machine has one value of each, and only Linux has a distribution. */
function factGiven(known: Fact, asked: Fact): boolean | undefined {
  if (known.fact === asked.fact) return known.is === asked.is;
  if (asked.fact === 'distro' && sameCondition(known, ON_A_MAC)) return asked.is === '';
  const isLinux = known.fact === 'distro' && known.is !== '';
  return isLinux && asked.fact === 'platform' ? asked.is === 'linux' : undefined;
}

function joined(word: 'all' | 'any', conditions: readonly Condition[]): Condition {
  const neutral = word === 'all';
  const partsOf = (each: Condition): readonly Condition[] => {
    if (typeof each === 'boolean') return each === neutral ? [] : [each];
    if (neutral) return 'all' in each ? each.all : [each];
    return 'any' in each ? each.any : [each];
  };
  const parts = conditions.flatMap(partsOf);
  if (parts.includes(!neutral)) return !neutral;
  // A part matters only where the others have not settled the answer.
  for (const [at, part] of parts.entries()) {
    const others = parts.toSpliced(at, 1).map((other) => (neutral ? other : not(other)));
    const left = others.reduce((rest, other) => given(other, rest), part);
    if (!sameCondition(left, part)) return joined(word, parts.with(at, left));
  }
  if (parts.length < 2) return parts[0] ?? neutral;
  return neutral ? { all: parts } : { any: parts };
}

export function allOf(...conditions: readonly Condition[]): Condition {
  return joined('all', conditions);
}

export function anyOf(...conditions: readonly Condition[]): Condition {
  return joined('any', conditions);
}

/** False only if no machine meets both. */
export function canCoincide(a: Condition = true, b: Condition = true): boolean {
  return allOf(a, b) !== false;
}
