import { NO_EQUIVALENT, parseOptions, reasonOf } from '@niwa/kind/importing';
import type { Condition } from '@niwa/model';
import { readBrewfile } from '../brewfile/brewfile.ts';
import { doubtOf } from '../outcome/outcome.ts';
import type { Simple } from './command.ts';
import { isSayable } from './flow.ts';
import { FETCHED, isKnown, shown } from './marks.ts';
import { type Context, type Definition, type Shell, textAt } from './shell.ts';
import { Source } from './source.ts';
import type { TreeFile } from './tree.ts';
import { current } from './varying.ts';

const SHELLS = /^(ba|z|da|k)?sh$/;
/** How often a function or a file may be inside itself. */
const MOST_REPEATS = 2;
const OUTSIDE = 'it names a file that is not text in the same tree';

export const isZsh = ({ file, text }: TreeFile): boolean =>
  text.startsWith('#!') ? /^#!.*\bzsh\b/.test(text) : file.endsWith('.zsh');

export function runFunction(
  shell: Shell,
  definition: Definition,
  args: readonly string[],
  caller?: Context['caller'],
): Condition {
  const { variables, context } = shell;
  const { source, evaluator } = definition.context;
  shell.called.add(definition.body);
  const changes = {
    source,
    evaluator,
    pipeline: undefined,
    caller,
    stack: [...context.stack, definition],
  };
  return variables.binding({ '@': args }, () =>
    variables.inFunction(() => shell.returning(changes, () => shell.run(definition.body))),
  );
}

function repeats(shell: Shell, what: Definition | string): boolean {
  return shell.context.stack.filter((each) => each === what).length >= MOST_REPEATS;
}

/** Follows a call of one of the script's functions. Nothing, for any other command. */
export function call(
  shell: Shell,
  { words: [name = '', ...args], site }: Simple,
): Condition | undefined {
  const varying = shell.context.functions.get(name) ?? [];
  // With only one definition, the call either runs that or fails.
  const [first, ...others] = varying.flatMap(({ value }) => value ?? []);
  const isOnly = others.every(({ body }) => body === first?.body) && !shell.ledger.knows(name);
  const definition = isOnly ? first : current(shell.flow, varying, undefined);
  if (!definition) return undefined;
  if (shell.flow.now === false) {
    // Where nothing runs, a call is only read for what to list, and once is enough for that.
    const key = JSON.stringify([site.source.file, site.span.pos, name, args]);
    if (shell.passedBy.has(key) || shell.context.stack.includes(definition)) return true;
    shell.passedBy.add(key);
  }
  if (repeats(shell, definition)) return shell.list(site, 'it calls itself');
  site.source.pass(site.span);
  return runFunction(shell, definition, args, args.some(isKnown) ? site : undefined);
}

/** Runs all of a file, as far as it can be parsed. */
export function runSource(shell: Shell, source: Source): Condition {
  const status = shell.run(source.script);
  if (source.broken) {
    const { line, message } = source.broken;
    const origin = { file: source.file, line, text: source.text.split('\n')[line - 1] };
    shell.ledger.list(origin, `it is not bash (${message}), so nothing is read from here on`);
  }
  return status;
}

/** Why another file is left for an import of its own: here, each of its lines would only be listed. */
function whyLeft({ flow: { now } }: Shell): string | undefined {
  return now !== false && isSayable(now)
    ? undefined
    : `${doubtOf(now)}; import that file by itself`;
}

function runFile(
  shell: Shell,
  { site }: Simple,
  [word = '', ...args]: readonly string[],
  isSourced: boolean,
): Condition | undefined {
  const { variables, context, sources } = shell;
  const path = shell.path(word);
  const found = shell.tree.read(path);
  if (!found) return undefined;
  if (repeats(shell, found.file)) return shell.list(site, 'it runs itself');
  const reason = whyLeft(shell);
  if (reason && !isSourced) return shell.list(site, reason);
  if (!reason && !context.substitution) shell.tree.follow(path);
  const source = sources.get(found.file) ?? new Source(found.file, found.text);
  sources.set(found.file, source);
  site.source.pass(site.span, true);
  const changes = {
    source,
    isSourced,
    evaluator: undefined,
    pipeline: undefined,
    caller: undefined,
    stack: [...context.stack, found.file],
  };
  const body = (): Condition => runSource(shell, source);
  if (isSourced) {
    const values = {
      BASH_SOURCE: [path],
      ZSH_EVAL_CONTEXT: ['toplevel:file'],
      ...(context.isZsh && { 0: [path] }),
      ...(args.length > 0 && { '@': args }),
    };
    return variables.binding(values, () => shell.returning(changes, body));
  }
  const program = { ...changes, isZsh: isZsh(found) };
  return shell.inSubshell(
    () => variables.binding(startOf(path, args), () => shell.within(program, body)),
    true,
  );
}

/** The variables with which a script starts. */
export function startOf(path: string, args: readonly string[]): Record<string, readonly string[]> {
  return { 0: [path], BASH_SOURCE: [path], ZSH_EVAL_CONTEXT: ['toplevel'], '@': args };
}

/** Follows a text that a command hands to `eval` or to a shell. */
function runText(shell: Shell, { site, unknown }: Simple, text: string): Condition {
  if (text.startsWith(FETCHED)) {
    const url = text.slice(1).trim();
    const isCarried =
      !shell.context.substitution &&
      isKnown(url) &&
      shell.ledger.install(url, () => shell.originOf(site));
    return isCarried || shell.list(site, 'it runs a script from the network; niwa.run can run it');
  }
  const source = new Source(site.source.file, text);
  if (source.broken || !isKnown(text.trim().charAt(0)))
    return shell.list(site, `${unknown ?? 'what it runs'} is known only when the script runs`);
  return shell.within({ source, evaluator: site, pipeline: undefined }, () =>
    shell.run(source.script),
  );
}

function runShell(shell: Shell, simple: Simple): Condition {
  const { words, site } = simple;
  const at = words.findIndex((word, index) => index > 0 && !/^-[a-z-]*$/.test(word));
  const [flags, rest] = at < 0 ? [words.slice(1), []] : [words.slice(1, at), words.slice(at)];
  const [first = '', ...args] = rest;
  const has = (letter: string): boolean => flags.some((flag) => flag.includes(letter));
  if (!has('c') && !has('s') && rest.length > 0)
    return runFile(shell, simple, rest, false) ?? shell.list(site, OUTSIDE);
  const text = has('c') ? first : shell.context.input?.text;
  if (text === undefined) return shell.list(site, NO_EQUIVALENT);
  const values = { '@': has('c') ? args.slice(1) : rest };
  return shell.inSubshell(
    () => shell.variables.binding(values, () => runText(shell, simple, text)),
    true,
  );
}

function bundle(shell: Shell, { words, site }: Simple): Condition {
  const { context, flow, ledger } = shell;
  let file: string | undefined;
  const reason = reasonOf(() => {
    const idle = '-v --verbose -q --quiet --no-lock --no-upgrade --upgrade';
    const { options } = parseOptions(words.slice(2), {
      values: { file: '--file' },
      switches: { global: '-g --global' },
      idle,
    });
    file = options.file ?? (options.global === undefined ? 'Brewfile' : '\0/.Brewfile');
  });
  if (file === undefined || context.substitution) return shell.list(site, reason ?? '');
  const given = file === '-' || file === '/dev/stdin' ? context.input?.text : undefined;
  const { file: name, line = 1 } = site.source.place(site.span);
  // A here-document starts on the next line, and its entries keep their numbers.
  const found =
    given === undefined
      ? shell.tree.read(shell.path(file))
      : { file: name, text: '\n'.repeat(line) + shown(given) };
  if (!found)
    return shell.list(
      site,
      'no Brewfile of this tree is at the path that it reads; import that file by itself',
    );
  const left = given === undefined && whyLeft(shell);
  if (left) return shell.list(site, left);
  if (given === undefined) shell.tree.follow(shell.path(file));
  ledger.adopt(readBrewfile(found.file, found.text, shell.importers), flow.now);
  return true;
}

/** Follows a command that has other code run: a file, a text or a Brewfile. Nothing, for any other. */
export function delegate(shell: Shell, name: string, simple: Simple): Condition | undefined {
  const { words, site } = simple;
  if (name === 'eval') {
    // It only puts a program on the script's own PATH.
    if (/\b(shellenv|(init|env|activate)\b[^)]*)\)"?$/.test(textAt(site))) return true;
    return runText(shell, simple, words.slice(1).join(' '));
  }
  if (name === 'source' || name === '.') {
    const status = runFile(shell, simple, words.slice(1), true);
    if (status !== undefined) return status;
    shell.isBlind ||= shell.flow.now !== false;
    shell.list(site, OUTSIDE);
    return true;
  }
  // Homebrew's installer was once a Ruby program.
  if (name === 'ruby' && words[1] === '-e' && words[2]?.startsWith(FETCHED))
    return runText(shell, simple, words[2]);
  if (SHELLS.test(name)) return runShell(shell, simple);
  if (name === 'brew' && words[1] === 'bundle' && /^(-|install$|$)/.test(words[2] ?? ''))
    return bundle(shell, simple);
  const found = name.includes('/') ? shell.tree.read(shell.path(name)) : undefined;
  const isScript =
    found &&
    (found.text.startsWith('#!')
      ? /^#!.*\b(ba|z|da|k)?sh\b/.test(found.text)
      : /\.z?sh$/.test(name));
  return isScript ? runFile(shell, simple, words, false) : undefined;
}
