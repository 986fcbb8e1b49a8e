import { NO_EQUIVALENT } from '@niwa/kind/importing';
import type { Condition } from '@niwa/model';
import type { Assignment, Command, Word } from 'unbash';
import { builtin } from './builtins.ts';
import { call, delegate } from './calls.ts';
import { isKnown, shown, TEMPORARY, UNKNOWN } from './marks.ts';
import { query } from './queries.ts';
import { redirected } from './redirections.ts';
import { ODD } from './repair.ts';
import type { Shell, Site } from './shell.ts';
import { textOf, wordsOf } from './words.ts';
import { unwrapped } from './wrappers.ts';

/** What niwa does by itself. */
const NEEDLESS =
  /^(killall|kill|pkill|sudo -[vkK]|activateSettings|osascript -e (tell application "System (Preferences|Settings)" to quit|quit app "System (Preferences|Settings)")$)( |$)/;
const DECLARES = /^(export|local|readonly|declare|typeset)$/;

/** A command with its words worked out. */
export interface Simple {
  readonly words: readonly string[];
  readonly site: Site;
  /** The first of its words that is not known, as the script spells it. */
  readonly unknown?: string;
}

function itemsOf(shell: Shell, { name, value, append, index }: Assignment): string[] {
  const old = append ? (shell.variables.get(name) ?? []) : [];
  if (index) return [UNKNOWN];
  if (value.type === 'Word') return [old.join('') + textOf(shell, value)];
  const hasKeys = value.elements.some(({ text }) => /^\[.*\]=/s.test(text));
  return hasKeys ? [UNKNOWN] : [...old, ...value.elements.flatMap((word) => wordsOf(shell, word))];
}

/** `a=b` by itself, and `local`, `export` and their like. */
function declaration(shell: Shell, node: Command, site: Site): Condition {
  const { variables } = shell;
  const verb = node.name?.value;
  const parts = [...node.prefix, ...node.args];
  const isTable = node.args.some(({ text }) => /^-\w*[Ani]/.test(text));
  shell.status = node.prefix.some((part) => part.type === 'Assignment' && part.text.includes('$?'))
    ? shell.status
    : true;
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
  return verb === undefined ? shell.status : true;
}

function translate(shell: Shell, { words, site, unknown }: Simple): Condition {
  const { tree, ledger, context } = shell;
  const [program = '', ...args] = words;
  const name = program.replace(/^.*\//s, '');
  if (name === 'rm' && args.every((arg) => arg.startsWith('-') || arg.startsWith(TEMPORARY)))
    return true;
  if (context.substitution) return shell.list(site, '');
  if (!isKnown(name)) return shell.list(site, `${unknown} is known only when the script runs`);
  const folder = shell.path('.');
  if (/^(rm|mv|unlink)$/.test(name)) {
    const paths = args
      .filter((arg) => !arg.startsWith('-'))
      .map((arg) => shown(tree.resolve(arg, folder)));
    ledger.clear(shell.originOf(site), name === 'mv' ? paths.slice(0, -1) : paths, name !== 'mv');
    return true;
  }
  if (!ledger.knows(name)) {
    const isHelper = program === name && (name.includes('_') || ledger.knows(args[0] ?? ''));
    return shell.list(
      site,
      isHelper && shell.isBlind
        ? `${name} is not defined in the files that could be read`
        : NO_EQUIVALENT,
    );
  }
  if (!args.every(isKnown))
    return shell.list(site, `${unknown ?? 'one of its words'} is known only when the script runs`);
  const isCarried = ledger.translate(name, shell.originOf(site), () => ({
    args: args.map((arg) => tree.settled(arg)),
    asRoot: context.asRoot === true,
    resolve: (word) => {
      const path = tree.resolve(word, folder);
      return isKnown(path) ? tree.settled(path) : '';
    },
  }));
  return isCarried || shell.flow.unknown(shown(words.join(' ')));
}

/** Follows a command to what it runs in the end. */
export function perform(shell: Shell, simple: Simple, mayBeFunction = true): Condition {
  const { words, site } = simple;
  const [program, ...args] = words;
  if (program === undefined) return true;
  const name = program.replace(/^\/(usr\/)?s?bin\/|^.*\/(?=brew$|activateSettings$)/s, '');
  const known = (mayBeFunction ? call(shell, simple) : undefined) ?? builtin(shell, simple);
  if (known !== undefined) return known;
  if (NEEDLESS.test([name, ...args].join(' '))) {
    site.source.pass(site.span, true);
    return true;
  }
  const answer = query(shell, name, args);
  if (answer !== undefined) return answer;
  const inner = unwrapped(name, args, shell.context.input?.text);
  if (!inner) return delegate(shell, name, simple) ?? translate(shell, simple);
  return shell.within({ asRoot: shell.context.asRoot || inner.asRoot }, () =>
    inner.commands.reduce<Condition>(
      (_, each) => perform(shell, { ...simple, words: each }, false),
      true,
    ),
  );
}

function simpleOf(shell: Shell, node: Command, site: Site): Simple {
  const parts = [...(node.name ? [node.name] : []), ...node.args];
  const fields = parts.map((part) => (part.type === 'Word' ? wordsOf(shell, part) : [part.text]));
  const at = fields.findIndex((each) => !each.every(isKnown));
  // Unless it is quoted, what is not known may be any number of words, so none after it has a sure place.
  const isOpen = (part: Word | Assignment, index: number): boolean =>
    !/^".*"$/s.test(part.text) && (fields[index] ?? []).includes(UNKNOWN);
  const open = shell.context.functions.has(fields[0]?.[0] ?? '') ? parts.findIndex(isOpen) : -1;
  const words = (open < 0 ? fields : [...fields.slice(0, open), [UNKNOWN]]).flat();
  return { words, site, unknown: parts[at] && shown(parts[at].text) };
}

export function command(shell: Shell, node: Command): Condition {
  const { source, substitution } = shell.context;
  const site = shell.siteOf(node);
  if (shell.flow.now !== false) shell.ledger.reach(site.source.place(site.span));
  if (node.name?.value === ODD) {
    const text = source.place(node).text ?? '';
    shell.variables.forget((text.match(/\w+(?=\+?=)|(?<=^for(each)? +)[\w ]+/g) ?? []).join(' '));
    return shell.within({ substitution: undefined }, () =>
      shell.list({ source, span: node }, 'import reads bash, and this line is not bash'),
    );
  }
  const status = redirected(shell, node, () => {
    shell.hidesChange = false;
    let status: Condition;
    let hidesChange: boolean;
    if (!node.name || DECLARES.test(node.name.value)) {
      status = declaration(shell, node, site);
      hidesChange = shell.hidesChange;
    } else {
      const simple = simpleOf(shell, node, site);
      const assignments = node.prefix.filter((part) => part.type === 'Assignment');
      const values = Object.fromEntries(
        assignments.map((each) => [each.name, itemsOf(shell, each)]),
      );
      const [listed, hides] = [shell.ledger.size, shell.hidesChange];
      status = shell.variables.binding(values, () => perform(shell, simple));
      hidesChange =
        hides && shell.ledger.size === listed && !/^(eval|source|\.)$/.test(node.name.value);
    }
    if (hidesChange)
      shell.list(site, 'it runs a command inside a substitution, and niwa runs none');
    return status;
  });
  if (!substitution) source.pass(node);
  return status;
}
