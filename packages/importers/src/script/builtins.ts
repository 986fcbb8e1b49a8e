import { splitFlags } from '@niwa/kind/importing';
import { allOf, answered, type Condition } from '@niwa/model';
import type { Simple } from './command.ts';
import { isSayable, surely } from './flow.ts';
import { isKnown, shown, UNKNOWN } from './marks.ts';
import type { Shell } from './shell.ts';

function leave(
  shell: Shell,
  word: 'exit' | 'return',
  { words: [, code], site }: Simple,
): Condition {
  const { flow, context, ledger } = shell;
  if (word === 'return' && !context.returns) return false;
  const status =
    code === undefined ? shell.status : isKnown(code) ? code === '0' : flow.unknown(`${word} …`);
  // To fail for want of brew or git is no choice between machines: niwa says itself that one is missing.
  const where = answered(flow.now, (question, negated) =>
    status === false && negated && 'command' in question && ledger.knows(question.command)
      ? true
      : undefined,
  );
  const isLocal = word === 'return' || context.substitution !== undefined;
  const taken = isLocal ? where : surely(where);
  (word === 'return' ? context.returns : context.exits)?.push(allOf(taken, status));
  flow.jump(word, taken);
  // It is nearly always a check of the user or of a step, which is no reason to carry nothing.
  if (!isLocal && !isSayable(where) && !context.inBackground)
    shell.list(
      context.caller ?? site,
      'the script may stop here; what follows is carried all the same',
    );
  return status;
}

function read(shell: Shell, args: readonly string[]): Condition {
  const { variables, context, flow } = shell;
  const { flags, words } = splitFlags(args);
  const { input } = context;
  const separators = variables.get('IFS')?.join('');
  const isPlain =
    flags.every((flag) => flag === '-r') &&
    (separators === undefined || (separators === '' && words.length === 1));
  if (!input || !isKnown(input.text) || !isPlain || words.length === 0) {
    variables.forget([...words.filter((word) => /^\w+(\?|$)/.test(word)), 'REPLY'].join(' '));
    return flow.unknown(shown(['read', ...args].join(' ')));
  }
  const end = input.text.indexOf('\n');
  let rest = end < 0 ? input.text : input.text.slice(0, end);
  if (flow.now !== false) input.text = input.text.slice(rest.length + 1);
  for (const [at, name] of words.entries()) {
    const [field = ''] =
      at < words.length - 1 ? rest.trim().split(/\s/, 1) : [separators === '' ? rest : rest.trim()];
    variables.set(name, [field]);
    rest = rest.trim().slice(field.length);
  }
  return end >= 0;
}

/** Follows a command that changes what runs, or with what. Nothing, for any other. */
export function builtin(shell: Shell, simple: Simple): Condition | undefined {
  const { flow, variables } = shell;
  const [name, ...args] = simple.words;
  const { words } = splitFlags(args);
  switch (name) {
    case 'exit':
    case 'return':
      return leave(shell, name, simple);
    case 'break':
    case 'continue':
      // How many loops it leaves is not followed, so all that comes after them is in doubt.
      if ((args[0] ?? '1') !== '1')
        flow.jump('return', allOf(flow.now, flow.unknown(shown(simple.words.join(' ')))));
      flow.jump(name, flow.now);
      return true;
    case 'read':
      return read(shell, args);
    case 'unset':
    case 'let':
    case 'mapfile':
    case 'readarray':
    case 'getopts':
      variables.forget(words.join(' '));
      return name === 'getopts' ? variables.sizeOf('@') > 0 && flow.unknown(name) : true;
    case 'shift': {
      const [all = [], count = Number(args[0] ?? 1)] = [variables.get('@')];
      const isSure = Number.isInteger(count) && !all.slice(0, count).includes(UNKNOWN);
      variables.set('@', isSure ? all.slice(count) : [UNKNOWN]);
      return true;
    }
    case 'set':
      if (args[0] === '--') variables.set('@', args.slice(1));
      return true;
    case 'cd':
    case 'pushd':
    case 'popd': {
      const [from, stack = []] = [shell.path('.'), variables.get('DIRSTACK')];
      const back =
        name === 'popd'
          ? stack[0]
          : args[0] === '-'
            ? variables.get('OLDPWD')?.[0]
            : (words[0] ?? '\0');
      const to = shell.path(back ?? UNKNOWN);
      if (name !== 'cd')
        variables.set('DIRSTACK', name === 'popd' ? stack.slice(1) : [from, ...stack]);
      variables.set('OLDPWD', [from]);
      variables.set('PWD', [to]);
      return true;
    }
    default:
      return undefined;
  }
}
