import type { Condition } from '@niwa/model';
import type { Command, Redirected, Redirection, SyntaxNode } from 'unbash';
import { append, isStartupFile } from './appends.ts';
import { plain, TEMPORARY, UNKNOWN } from './marks.ts';
import type { Context, Shell } from './shell.ts';
import { documentOf, textOf } from './words.ts';

const NO_FILE = /^(\/dev\/(null|stderr|stdout|tty)|\d|-)$/;

/** Whether all that a node does is to print. */
function onlyPrints(shell: Shell, node: SyntaxNode): boolean {
  switch (node.type) {
    case 'Command': {
      const name = node.name?.value ?? '';
      return /^(echo|printf|cat)$/.test(name) && !shell.context.functions.has(name);
    }
    case 'Redirected':
    case 'Statement':
      return onlyPrints(shell, node.command);
    case 'BraceGroup':
    case 'Subshell':
      return onlyPrints(shell, node.body);
    case 'CompoundList':
      return node.commands.every((each) => onlyPrints(shell, each));
    default:
      return false;
  }
}

function inputOf(shell: Shell, redirection: Redirection): string {
  if (redirection.type === 'HereDoc') {
    const { parts, text } = redirection.body;
    return parts ? documentOf(shell, parts) : text;
  }
  const word = redirection.target ? textOf(shell, redirection.target) : UNKNOWN;
  if (redirection.type === 'HereString') return `${word}\n`;
  return shell.tree.read(shell.path(word))?.text ?? UNKNOWN;
}

export function isLog(path: string): boolean {
  return NO_FILE.test(path) || path.startsWith(TEMPORARY) || path.endsWith('.log');
}

/** Runs a body with a node's redirections. What only fills a file is listed, and not run. */
export function redirected(
  shell: Shell,
  node: Command | Redirected,
  body: (more: readonly string[]) => Condition,
): Condition {
  let changes: Partial<Context> = {};
  let file: { path: string; isWhole: boolean } | undefined;
  for (const each of node.redirects) {
    if (each.type !== 'Redirect' || !each.operator.includes('>')) {
      changes = { ...changes, input: { text: inputOf(shell, each) } };
      continue;
    }
    const target = each.target ? textOf(shell, each.target) : UNKNOWN;
    const isErrors = each.descriptor?.type === 'FileDescriptor' && each.descriptor.value !== 1;
    if (isErrors) continue;
    changes = { ...changes, output: undefined };
    if (!isLog(target)) file = { path: target, isWhole: each.operator === '>' };
  }
  const run = (...more: string[]): Condition => shell.within(changes, () => body(more));
  if (!file) return run();
  const name = node.type === 'Command' ? (node.name?.value ?? '') : undefined;
  if (name === 'curl' && file.isWhole) return run('-o', file.path);
  const site = shell.siteOf(node);
  const path = plain(shell.path(file.path));
  const { substitution, asRoot } = shell.context;
  if (isStartupFile(path) && !file.isWhole && !substitution && !asRoot && onlyPrints(shell, node)) {
    const input = changes.input && { input: changes.input };
    return append(shell, site, path, () => shell.within({ ...input }, () => body([])));
  }
  if (file.isWhole) shell.unfinished.add(path);
  if (name !== undefined && !shell.context.functions.has(name) && !shell.ledger.knows(name))
    return shell.list(site, 'it writes to a file');
  const status = run();
  shell.list(site, 'no line writes its output to a file');
  return status;
}
