import { posix } from 'node:path';
import { BREW_PREFIX, splitFlags } from '@niwa/kind/importing';
import { allOf, anyOf, type Condition, factIs, not, ON_A_MAC } from '@niwa/model';
import { FETCHED, HOST, isKnown, shown, TEMPORARY, UNKNOWN } from './marks.ts';
import { matchesExpression } from './patterns.ts';
import { type Shell, textAt } from './shell.ts';
import { hasProgram, test } from './tests.ts';
import { current } from './varying.ts';

/** What only talks, waits or sets the shell up. The comments above one are about whatever comes next. */
const ASIDES =
  /^(true|:|set|setopt|unsetopt|shopt|emulate|autoload|clear|sleep|wait|trap|tput|print|yes|rehash|hash -r|disown|alias|afplay|say)( |$)/;
/** What only looks at the machine, and whose answer no config has. */
const LOOKS =
  /^([ef]?grep|pgrep|ls|id|whoami|logname|date|sw_vers|stat|head|tail|wc|cut|tr|sort|uniq|seq|jobs|ps|getopts|diff|cmp|uname|cat|jq|awk|readlink|sed(?!.* --?\w*i)|sysctl(?!.*=)|pkgutil --pkg\S*|fdesetup status|csrutil status|dpkg -[sl]|dpkg-query|scutil --get|dscl \S+ -read|systemsetup -get\w+|pmset -g|defaults( -currentHost)? read(-type)?|xcode-select (-p|-{1,2}print-path)|git (rev-parse|status|config( --global)? (--get \S+|[^\s-]\S*)$)|brew (tap$|ls|info|outdated|--prefix|--cellar|--repo\w*|--cache|cask list|services list)|(brew|mas|npm|pipx|uv tool) list|\S+ (--version$|--list-extensions))( |$)/;

const ARM = factIs('arch', 'arm64');

export type Choices = readonly (readonly [when: Condition, text: string])[];

const SYSTEM: Choices = [
  [ON_A_MAC, 'Darwin'],
  [true, 'Linux'],
];
const processor = (onAppleSilicon: string, onIntelMacs: string): Choices => [
  [allOf(ARM, ON_A_MAC), onAppleSilicon],
  [ARM, 'aarch64'],
  [ON_A_MAC, onIntelMacs],
  [true, 'x86_64'],
];
const HOST_NAME: Choices = [[true, HOST]];

/** What these print, on each machine. */
export const ANSWERS = new Map<string, Choices>([
  ['uname', SYSTEM],
  ['uname -s', SYSTEM],
  ['uname -m', processor('arm64', 'x86_64')],
  ['uname -p', processor('arm', 'i386')],
  ['arch', processor('arm64', 'i386')],
  ['uname -n', HOST_NAME],
  ['hostname', HOST_NAME],
  ['hostname -s', HOST_NAME],
  ['scutil --get LocalHostName', HOST_NAME],
  ['brew --prefix', [[true, BREW_PREFIX]]],
]);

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

/** What a filter makes of text that is known, or is the machine's name. */
function filtered(shell: Shell, name: string, args: readonly string[]): Condition | undefined {
  const text = shell.context.input?.text;
  if (text === undefined) return undefined;
  const { flags, words } = splitFlags(args);
  const say = (output: string): Condition => printed(shell, [[true, output.replace(/\n$/, '')]]);
  if (name === 'cat' && args.length === 0) return say(text);
  if (name === 'tr' && /^(\[:upper:\] \[:lower:\]|\[?A-Z\]? \[?a-z\]?)$/.test(args.join(' ')))
    return say(text.includes(HOST) ? UNKNOWN : text.toLowerCase());
  const [pattern, file] = words;
  if (name !== 'grep' || pattern === undefined || file !== undefined) return undefined;
  const isFolded = flags.some((flag) => flag.includes('i'));
  if (!flags.every((flag) => /^-[qiE]+$/.test(flag)) || (isFolded && text.includes(HOST)))
    return undefined;
  if (/[|(]/.test(pattern) && !flags.join('').includes('E')) return undefined;
  const fold = (each: string): string => (isFolded ? each.toLowerCase() : each);
  const lines = fold(text).replace(/\n$/, '').split('\n', 50);
  const answers = lines.map((line) => matchesExpression(line, fold(pattern)));
  if (lines.length === 50 || !answers.every((each) => each !== undefined)) return undefined;
  shell.print(UNKNOWN);
  return anyOf(...answers);
}

/** Follows a command that changes nothing, and says where it succeeds. Nothing, for any other. */
export function query(shell: Shell, name: string, args: readonly string[]): Condition | undefined {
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
      [found, `/${UNKNOWN}/${word}`],
      [not(found), ''],
    ]);
    return found;
  }
  switch (name) {
    case 'false':
      return false;
    case 'test':
    case '[':
      return test(shell, name === '[' ? args.slice(0, -1) : args);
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
  const own = name === 'cat' && args.length === 1 && shell.tree.read(shell.path(word));
  if (own) return say(own.text.replace(/\n$/, ''));
  const status = filtered(shell, name, args);
  if (status !== undefined) return status;
  if (!ASIDES.test(line) && !LOOKS.test(line)) return undefined;
  if (!/^(true|:|set)$/.test(name)) shell.print(UNKNOWN);
  const { pipeline } = shell.context;
  // The test that a pipeline makes is all of it, with its variables filled in as far as this part goes.
  const [before = ''] = (pipeline && /^[^|]*\|/.exec(textAt(pipeline))) ?? [];
  return ASIDES.test(line) || shell.flow.unknown(`${before} ${shown(line)}`.trim());
}
