import { posix } from 'node:path';
import { splitFlags } from '@niwa/kind/importing';
import { type Condition, not } from '@niwa/model';
import { ANSWERS, type Choices } from './answers.ts';
import { filtered } from './filters.ts';
import { isAside, onlyLooks } from './harmless.ts';
import { FETCHED, isKnown, ON_PATH, shown, TEMPORARY, UNKNOWN } from './marks.ts';
import { type Shell, type Site, textAt } from './shell.ts';
import { hasProgram, test } from './tests.ts';
import { current } from './varying.ts';

function printed(shell: Shell, choices: Choices): Condition {
  const varying = choices.map(([when, value]) => ({ when, value }));
  shell.print(`${shell.context.output ? current(shell.flow, varying, UNKNOWN) : ''}\n`);
  return true;
}

function formatted([format = '', ...args]: readonly string[]): string {
  const template = format.replaceAll('\\n', '\n');
  if (/%(?!s)|\\/.test(template)) return UNKNOWN;
  const rest = [...args];
  let text = '';
  do text += template.replaceAll('%s', () => rest.shift() ?? '');
  while (rest.length > 0 && template.includes('%s'));
  return text;
}

/** The address whose content curl or wget would only print. */
function printedAddress(name: string, args: readonly string[]): string | undefined {
  const { flags, words } = splitFlags(args);
  const prints =
    name === 'wget'
      ? /-\w*O ?-( |$)/.test(args.join(' '))
      : flags.every((flag) =>
          /^(-[fsSL#]+|--(fail|silent|show-error|location|proto|tlsv.*))$/.test(flag),
        );
  return prints ? words.find((word) => /^https?:/.test(word)) : undefined;
}

/** Follows a command that changes nothing, and says where it succeeds. Nothing, for any other. */
export function query(
  shell: Shell,
  name: string,
  args: readonly string[],
  site: Site,
): Condition | undefined {
  const line = [name, ...args].join(' ');
  const { flags, words } = splitFlags(args);
  const [word = ''] = words;
  const say = (text: string): Condition => printed(shell, [[true, text]]);
  const ofPath = (work: (path: string) => string): Condition =>
    say(isKnown(word) && words.length === 1 ? work(word) : UNKNOWN);

  const choices = ANSWERS.get(line);
  if (choices) return printed(shell, choices);
  if (/^(command -[vV]|which|type|hash(?! -r)|whence)( |$)/.test(line)) {
    const found =
      (words.length === 1 ? hasProgram(shell, word) : undefined) ?? shell.flow.unknown(shown(line));
    printed(shell, [
      [found, ON_PATH + word],
      [not(found), ''],
    ]);
    return found;
  }
  switch (name) {
    case 'false':
      return false;
    case 'test':
    case '[':
      return test(shell, name === '[' ? args.slice(0, -1) : args, textAt(site));
    case 'echo':
      return say(/^-[neE]+$/.test(args[0] ?? '') || line.includes('\\') ? UNKNOWN : args.join(' '));
    case 'printf':
      if (args[0] === '-v') shell.variables.forget(args[1] ?? '');
      else shell.print(formatted(args));
      return true;
    case 'pwd':
      return say(shell.path('.'));
    case 'dirname':
      return ofPath((path) => (/^.\0$|^\0$/.test(path) ? UNKNOWN : posix.dirname(path)));
    case 'basename':
      return ofPath((path) => (path.endsWith('\0') ? UNKNOWN : posix.basename(path)));
    case 'mktemp':
      return say(TEMPORARY);
    case 'curl':
    case 'wget': {
      const address = printedAddress(name, args);
      return address === undefined || !shell.context.output ? undefined : say(FETCHED + address);
    }
  }
  if (name === 'realpath' || (name === 'readlink' && flags.includes('-f')))
    return ofPath((path) => (shell.tree.stat(shell.path(path)) ? shell.path(path) : UNKNOWN));
  const status = filtered(shell, name, args);
  if (status !== undefined) return status;
  if (!isAside(line) && !onlyLooks(line)) return undefined;
  if (!/^(true|:|set)$/.test(name)) shell.print(UNKNOWN);
  const { pipeline } = shell.context;
  // The test that a pipeline makes is all of it, with its variables filled in as far as this part goes.
  const [before = ''] = (pipeline && /^[^|]*\|/.exec(textAt(pipeline))) ?? [];
  return isAside(line) || shell.flow.unknown(`${before} ${shown(line)}`.trim());
}
