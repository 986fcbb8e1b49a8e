import { nestsTooDeeply, unreadable } from '@niwa/kind/importing';
import { allOf, anyOf, type Condition, LIMITS, not, thousands } from '@niwa/model';
import type { Case, Elif, For, If, Pipeline, SyntaxNode, While } from 'unbash';
import { command } from './command.ts';
import { isKnown, shown } from './marks.ts';
import { matches } from './patterns.ts';
import { redirected } from './redirections.ts';
import type { Shell } from './shell.ts';
import { hasProgram, testExpression } from './tests.ts';
import { always, assigned } from './varying.ts';
import { textOf, wordsOf } from './words.ts';

function branches(shell: Shell, [first, ...rest]: readonly (If | Elif)[], node: If): Condition {
  if (!first) return node.else ? shell.run(node.else) : true;
  return shell.flow.either(
    shell.run(first.clause),
    () => shell.run(first.then),
    () => branches(shell, rest, node),
  );
}

function cases(shell: Shell, { word, items }: Case): Condition {
  const { flow } = shell;
  const value = textOf(shell, word);
  const tests = items.map(({ pattern }) =>
    anyOf(
      ...pattern.map(
        (each) =>
          matches(value, textOf(shell, each, true)) ?? flow.unknown(`case ${shown(word.text)}`),
      ),
    ),
  );
  let [open, fallen, status]: [Condition, Condition, Condition] = [true, false, true];
  for (const [at, { body, terminator }] of items.entries()) {
    const runs: Condition = flow.bounded(anyOf(fallen, allOf(open, tests[at] ?? false)));
    const before: Condition = status;
    status = flow.either(
      runs,
      () => shell.run(body),
      () => before,
    );
    fallen = terminator === ';&' && runs;
    if (terminator !== ';;&') open = flow.bounded(allOf(open, not(tests[at] ?? false)));
  }
  return status;
}

function turn(shell: Shell, body: SyntaxNode, when: Condition = true): void {
  shell.flow.under(when, () => shell.flow.landing(['continue'], () => shell.run(body)));
}

function forLoop(shell: Shell, { name, wordlist, body }: For): Condition {
  const { flow, variables } = shell;
  const values = wordlist?.flatMap((word) => wordsOf(shell, word)) ?? variables.get('@') ?? [];
  const list = `for ${name.text} in ${wordlist?.map(({ text }) => text).join(' ') ?? '"$@"'}`;
  flow.landing(['break'], () => {
    if (values.length === 0) turn(shell, body, false);
    for (const value of values) {
      variables.set(name.value, [value]);
      turn(shell, body, isKnown(value) || flow.unknown(list));
    }
  });
  return true;
}

/** Turns are followed one by one while they use up arguments or input. One more stands for the rest. */
function whileLoop(shell: Shell, { kind, clause, body }: While): Condition {
  const { flow, variables, context } = shell;
  const left = (): number => (context.input?.text.length ?? 0) + variables.sizeOf('@');
  flow.landing(['break'], () => {
    for (let before = Number.POSITIVE_INFINITY; flow.now !== false || before > left(); ) {
      const hasMoved = left() < before;
      before = left();
      const status = shell.run(clause);
      const goesOn = kind === 'while' ? status : not(status);
      const isSure = typeof goesOn === 'boolean' && (hasMoved || !goesOn);
      turn(
        shell,
        body,
        isSure ? goesOn : flow.unknown(`${kind} ${context.source.place(clause).text}`),
      );
      if (!isSure || !goesOn) break;
    }
  });
  return true;
}

/** All but the last command only make its input. */
function piped(shell: Shell, node: Pipeline): Condition {
  const site = shell.siteOf(node);
  const last = node.commands.at(-1);
  let { input } = shell.context;
  shell.hidesChange = false;
  for (const each of node.commands.slice(0, -1))
    input = { text: shell.within({ input }, () => shell.capture(() => shell.run(each))) };
  if (!last) return true;
  if (node.commands.length === 1) return shell.run(last);
  if (shell.hidesChange) return shell.list(site, 'it is a pipeline, and niwa runs none');
  const pipeline = last.type === 'Command' ? site : undefined;
  return shell.within({ input, pipeline }, () => shell.inSubshell(() => shell.run(last)));
}

function follow(shell: Shell, node: SyntaxNode): Condition {
  const { flow, context } = shell;
  const text = (): string => context.source.place(node).text ?? '';
  switch (node.type) {
    case 'Command':
      return flow.forking(() => command(shell, node));
    case 'Statement':
      if (!node.background) return shell.run(node.command);
      shell.within({ inBackground: true }, () => shell.inSubshell(() => shell.run(node.command)));
      return true;
    case 'Script':
    case 'CompoundList':
      return node.commands.reduce<Condition>((_, each) => shell.run(each), true);
    case 'BraceGroup':
      return shell.run(node.body);
    case 'Subshell':
      return shell.inSubshell(() => shell.run(node.body));
    case 'Redirected':
      return flow.forking(() => redirected(shell, node, () => shell.run(node.command)));
    case 'AndOr':
      return node.commands.reduce<Condition>((status, each, at) => {
        const next = (): Condition => shell.run(each);
        if (at === 0) return next();
        return node.operators[at - 1] === '&&'
          ? flow.either(status, next, () => false)
          : flow.either(status, () => true, next);
      }, true);
    case 'Pipeline':
      return node.prefixes.reduce<Condition>(
        (status, { type }) => (type === 'Negation' ? not(status) : status),
        flow.forking(() => piped(shell, node)),
      );
    case 'Function': {
      const definition = { name: node.name.value, body: node.body, context };
      const old = context.functions.get(definition.name) ?? always(undefined);
      context.functions.set(definition.name, assigned(flow, old, definition));
      if (!context.isSourced) shell.uncalled.set(node.body, definition);
      return true;
    }
    case 'If':
      return branches(shell, [node, ...node.elif], node);
    case 'Case':
      return flow.forking(() => cases(shell, node));
    case 'For':
      return flow.forking(() => forLoop(shell, node));
    case 'While':
      return whileLoop(shell, node);
    case 'TestCommand':
      return flow.forking(() => testExpression(shell, node.expression));
    case 'ArithmeticCommand': {
      const [, negation, name] = /^\s*(!?)\s*\$\+commands\[([\w.+-]+)\]\s*$/.exec(node.body) ?? [];
      const found = name === undefined ? undefined : hasProgram(shell, name);
      if (found !== undefined) return negation ? not(found) : found;
      shell.variables.forget(node.body);
      return flow.unknown(text());
    }
    case 'Select':
    case 'ArithmeticFor':
    case 'Coproc': {
      const [head = ''] = text().split(/\n|; *do\b/, 1);
      shell.variables.forget(head);
      flow.landing(['break'], () => turn(shell, node.body, flow.unknown(head)));
      return true;
    }
    default:
      return flow.unknown(text());
  }
}

/** Follows a node, and says where it succeeds. */
export function run(shell: Shell, node: SyntaxNode): Condition {
  const { spent, context } = shell;
  if (++spent.steps > 4 * LIMITS.resources) {
    const message = `it runs more than ${thousands(LIMITS.resources)} commands, which is the limit`;
    throw unreadable(context.source.place(node), message, 'Import a plainer copy of it.');
  }
  if (++spent.depth > 8 * LIMITS.nesting) throw nestsTooDeeply(context.source.place(node));
  shell.status = follow(shell, node);
  spent.depth--;
  return shell.status;
}
