import { nestsTooDeeply, unreadable } from '@niwa/kind/importing';
import { allOf, anyOf, type Condition, LIMITS, not, thousands } from '@niwa/model';
import type { Case, Elif, If, Pipeline, SyntaxNode } from 'unbash';
import { command } from './command.ts';
import { forLoop, turn, whileLoop } from './loops.ts';
import { shown } from './marks.ts';
import { matches } from './patterns.ts';
import { redirected } from './redirections.ts';
import type { Context, Shell } from './shell.ts';
import { hasProgram, testExpression } from './tests.ts';
import { always, assigned } from './varying.ts';
import { textOf } from './words.ts';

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
  const passed: Condition[] = [];
  let [fallen, status]: [Condition, Condition] = [false, true];
  for (const [at, { body, terminator }] of items.entries()) {
    const test = tests[at] ?? false;
    const first = passed.reduce((left, earlier) => flow.bounded(allOf(left, not(earlier))), test);
    const [runs, before]: [Condition, Condition] = [flow.bounded(anyOf(fallen, first)), status];
    status = flow.either(
      runs,
      () => shell.run(body),
      () => before,
    );
    fallen = terminator === ';&' && runs;
    if (terminator !== ';;&' && test !== false) passed.push(test);
  }
  return status;
}

/** A command that only prints makes the next one's input. One that does more is followed for that too. */
function piped(shell: Shell, node: Pipeline): Condition {
  const site = shell.siteOf(node);
  let { input } = shell.context;
  let status: Condition = true;
  for (const [at, each] of node.commands.entries()) {
    if (node.commands.length === 1) return shell.run(each);
    const isLast = at === node.commands.length - 1;
    const given = (): Context['input'] => input && { ...input };
    shell.hidesChange = false;
    const text = isLast
      ? ''
      : shell.within({ input: given() }, () => shell.capture(() => shell.run(each)));
    if (isLast || shell.hidesChange) {
      const changes = { input: given(), pipeline: each.type === 'Command' ? site : undefined };
      status = shell.within(changes, () => shell.inSubshell(() => shell.run(each)));
    }
    input = { text };
  }
  return status;
}

function follow(shell: Shell, node: SyntaxNode): Condition {
  const { flow, context } = shell;
  const text = (): string => context.source.place(node).text ?? '';
  const { status: before } = shell;
  const forking = (body: () => Condition): Condition =>
    flow.forking(() => {
      shell.status = before;
      return body();
    });
  switch (node.type) {
    case 'Command':
      return forking(() => command(shell, node));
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
      return forking(() => redirected(shell, node, () => shell.run(node.command)));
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
        forking(() => piped(shell, node)),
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
      return forking(() => cases(shell, node));
    case 'For':
      return forking(() => forLoop(shell, node));
    case 'While':
      return whileLoop(shell, node);
    case 'TestCommand':
      return forking(() => testExpression(shell, node.expression));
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
      return flow.landing(['break'], () => turn(shell, node.body, flow.unknown(head), true));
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
