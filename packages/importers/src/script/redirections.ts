import type { Condition } from '@niwa/model';
import type { Command, Redirected, Redirection } from 'unbash';
import { TEMPORARY, UNKNOWN } from './marks.ts';
import type { Context, Shell } from './shell.ts';
import { documentOf, textOf } from './words.ts';

const NO_FILE = /^(\/dev\/(null|stderr|stdout|tty)|\d|-)$/;

function inputOf(shell: Shell, redirection: Redirection): string {
  if (redirection.type === 'HereDoc') {
    const { parts, text } = redirection.body;
    return parts ? documentOf(shell, parts) : text;
  }
  const word = redirection.target ? textOf(shell, redirection.target) : UNKNOWN;
  if (redirection.type === 'HereString') return `${word}\n`;
  return shell.tree.read(shell.path(word))?.text ?? UNKNOWN;
}

/** Runs a body with a node's redirections. One that fills a file is listed whole. */
export function redirected(
  shell: Shell,
  node: Command | Redirected,
  body: () => Condition,
): Condition {
  let changes: Partial<Context> = {};
  for (const each of node.redirects) {
    if (each.type !== 'Redirect' || !each.operator.includes('>')) {
      changes = { ...changes, input: { text: inputOf(shell, each) } };
      continue;
    }
    const target = each.target ? textOf(shell, each.target) : UNKNOWN;
    const isErrors = each.descriptor?.type === 'FileDescriptor' && each.descriptor.value !== 1;
    const isLog = isErrors || target.startsWith(TEMPORARY) || target.endsWith('.log');
    if (!NO_FILE.test(target) && !isLog)
      return shell.list(shell.siteOf(node), 'it writes to a file');
    if (!isErrors) changes = { ...changes, output: undefined };
  }
  return shell.within(changes, body);
}
