import type { Condition } from '@niwa/model';
import type { Assignment, Command } from 'unbash';
import { UNKNOWN } from './marks.ts';
import type { Shell, Site } from './shell.ts';
import { textOf, wordsOf } from './words.ts';

export function itemsOf(shell: Shell, { name, value, append, index }: Assignment): string[] {
  const old = append ? (shell.variables.get(name) ?? []) : [];
  if (index) return [UNKNOWN];
  if (value.type === 'Word') return [old.join('') + textOf(shell, value)];
  const hasKeys = value.elements.some(({ text }) => /^\[.*\]=/s.test(text));
  return hasKeys ? [UNKNOWN] : [...old, ...value.elements.flatMap((word) => wordsOf(shell, word))];
}

/** `a=b` by itself, and `local`, `export` and their like. */
export function declaration(shell: Shell, node: Command, site: Site): Condition {
  const { variables } = shell;
  const verb = node.name?.value;
  const parts = [...node.prefix, ...node.args];
  const isTable = node.args.some(({ text }) => /^-\w*[Ani]/.test(text));
  // It succeeds, unless it is a bare assignment of what a substitution prints.
  const isSubstituted =
    verb === undefined &&
    parts.some((part) => part.type === 'Assignment' && /\$\(|`/.test(part.text));
  for (const part of parts) {
    if (part.type !== 'Assignment' && (part.type !== 'Word' || part.text.startsWith('-'))) continue;
    const name = part.type === 'Word' ? part.value : part.name;
    const items = part.type === 'Assignment' ? itemsOf(shell, part) : undefined;
    if (/^(local|declare|typeset)$/.test(verb ?? '')) variables.declareLocal(name);
    if (verb === 'export') variables.export(name);
    if (items || verb === 'local' || isTable)
      variables.set(name, isTable ? [UNKNOWN] : (items ?? []));
    if (name === 'HOMEBREW_CASK_OPTS') shell.list(site, 'give these to each cask, as its `args`');
  }
  return !isSubstituted || shell.status;
}
