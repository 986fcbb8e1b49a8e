import { NO_EQUIVALENT, splitFlags } from '@niwa/kind/importing';
import type { Condition } from '@niwa/model';
import type { Simple } from './command.ts';
import { isKnown, shown, TEMPORARY } from './marks.ts';
import type { Shell } from './shell.ts';

/** niwa archives whatever it replaces, so a script need not set that aside. */
const BACKUP = /\b(bak|backups?|old|orig)\b|_(bak|backups?|old)\b/i;

function whyUnread(shell: Shell, name: string, { words, isHelpers }: Simple): string {
  const looksLikeHelper =
    words[0] === name && (name.includes('_') || shell.ledger.knows(words[1] ?? ''));
  if (looksLikeHelper && shell.isBlind)
    return `${name} is not defined in the files that could be read`;
  return isHelpers ? `import has no line for the \`${name}\` that it runs` : NO_EQUIVALENT;
}

/** Hands a program's command to the kinds, and says where it succeeds. */
export function translate(shell: Shell, simple: Simple): Condition {
  const { tree, ledger, context } = shell;
  const { words, site, unknown = 'one of its words' } = simple;
  const [program = '', ...args] = words;
  const name = program.replace(/^.*\//s, '');
  const operands = splitFlags(args).words;
  if (name === 'rm' && operands.every((word) => word.startsWith(TEMPORARY))) return true;
  if (context.substitution || !isKnown(name) || (ledger.knows(name) && !args.every(isKnown)))
    return shell.list(site, `${unknown} is known only when the script runs`);

  const folder = shell.path('.');
  if (/^(rm|mv|unlink)$/.test(name)) {
    const mayBeNeedless = name !== 'mv' || BACKUP.test(operands.pop() ?? '');
    const paths = operands.map((word) => shown(tree.resolve(word, folder)));
    ledger.clear(shell.originOf(site), whyUnread(shell, name, simple), { paths, mayBeNeedless });
    return true;
  }
  if (!ledger.knows(name)) return shell.list(site, whyUnread(shell, name, simple));
  const isCarried = ledger.translate(name, shell.originOf(site), () => ({
    args: args.map((arg) => tree.settled(arg)),
    asRoot: context.asRoot === true,
    ownFile: (word) => tree.fileAt(tree.resolve(word, folder)),
    resolve(word) {
      const path = tree.resolve(word, folder);
      return isKnown(path) ? tree.settled(path) : '';
    },
  }));
  return isCarried || shell.flow.unknown(shown(words.join(' ')));
}
