import { anyOf, type Condition, given, not } from '@niwa/model';
import type { For, SyntaxNode, While } from 'unbash';
import { isKnown } from './marks.ts';
import type { Shell } from './shell.ts';
import { wordsOf } from './words.ts';

/** One turn of a loop, and where the loop has succeeded by its end. `break` and `continue` succeed. */
export function turn(
  shell: Shell,
  body: SyntaxNode,
  when: Condition,
  before: Condition,
): Condition {
  const { flow } = shell;
  const run = (): Condition => {
    const status = shell.run(body);
    return anyOf(status, not(flow.now));
  };
  return flow.either(
    when,
    () => flow.landing(['continue'], run),
    () => before,
  );
}

export function forLoop(shell: Shell, { name, wordlist, body }: For): Condition {
  const { flow, variables } = shell;
  const values = wordlist?.flatMap((word) => wordsOf(shell, word)) ?? variables.get('@') ?? [];
  const head = `for ${name.text} in ${wordlist?.map(({ text }) => text).join(' ') ?? '"$@"'}`;
  const status = flow.landing(['break'], () => {
    if (values.length === 0) return turn(shell, body, false, true);
    return values.reduce<Condition>((before, value) => {
      variables.set(name.value, [value]);
      return turn(shell, body, isKnown(value) || flow.unknown(head), before);
    }, true);
  });
  return given(flow.now, status);
}

/** Turns are followed one by one while they use up arguments or input. One more stands for the rest. */
export function whileLoop(shell: Shell, { kind, clause, body }: While): Condition {
  const { flow, variables, context } = shell;
  const left = (): number => (context.input?.text.length ?? 0) + variables.sizeOf('@');
  let status: Condition = true;
  flow.landing(['break'], () => {
    for (let before = Number.POSITIVE_INFINITY; ; ) {
      const hasMoved = left() < before;
      before = left();
      const test = shell.run(clause);
      const goesOn = given(flow.now, kind === 'while' ? test : not(test));
      const isSure = goesOn === false || (goesOn === true && hasMoved);
      const when = isSure ? goesOn : flow.unknown(`${kind} ${context.source.place(clause).text}`);
      status = turn(shell, body, when, status);
      if (when !== true || flow.now === false) return;
    }
  });
  return given(flow.now, status);
}
