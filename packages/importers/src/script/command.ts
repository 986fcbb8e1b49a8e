import type { Condition } from '@niwa/model';
import type { Assignment, Command, Word } from 'unbash';
import { declaration, itemsOf } from './assignments.ts';
import { builtin } from './builtins.ts';
import { call, delegate } from './calls.ts';
import { surely } from './flow.ts';
import { isNeedless } from './harmless.ts';
import { isKnown, shown, UNKNOWN } from './marks.ts';
import { query } from './queries.ts';
import { redirected } from './redirections.ts';
import { ODD } from './repair.ts';
import type { Shell, Site } from './shell.ts';
import { translate } from './translate.ts';
import { wordsOf } from './words.ts';
import { unwrapped } from './wrappers.ts';

const DECLARES = /^(export|local|readonly|declare|typeset)$/;

/** A command with its words worked out. */
export interface Simple {
  readonly words: readonly string[];
  readonly site: Site;
  /** The first of its words that is not known, as the script spells it. */
  readonly unknown?: string;
  /** It stands in a helper, and its site is the call. */
  readonly isHelpers: boolean;
}

/** Follows a command to what it runs in the end. */
export function perform(shell: Shell, simple: Simple, mayBeFunction = true): Condition {
  const { words, site } = simple;
  const [program, ...args] = words;
  if (program === undefined) return true;
  const name = program.replace(/^\/(usr\/)?s?bin\/|^.*\/(?=brew$|activateSettings$)/s, '');
  const known = (mayBeFunction ? call(shell, simple) : undefined) ?? builtin(shell, simple);
  if (known !== undefined) return known;
  if (isNeedless([name, ...args].join(' '))) {
    site.source.pass(site.span, true);
    return true;
  }
  const answer = query(shell, name, args, site);
  if (answer !== undefined) return answer;
  const inner = unwrapped(name, args, shell.context.input?.text);
  if (!inner) return delegate(shell, name, simple) ?? translate(shell, simple);
  const status = shell.within({ asRoot: shell.context.asRoot || inner.asRoot }, () =>
    inner.commands.reduce<Condition>(
      (_, each) => perform(shell, { ...simple, words: each }, false),
      true,
    ),
  );
  if (name === 'exec' && inner.commands.length > 0) shell.flow.jump('exit', surely(shell.flow.now));
  return status;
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
  const isHelpers = site === shell.context.caller;
  return { words, site, isHelpers, unknown: parts[at] && shown(parts[at].text) };
}

function odd(shell: Shell, node: Command): Condition {
  const { source } = shell.context;
  const names = source.place(node).text?.match(/\w+(?=\+?=)|(?<=^for(each)? +)[\w ]+/g) ?? [];
  shell.variables.forget(names.join(' '));
  return shell.within({ substitution: undefined }, () =>
    shell.list({ source, span: node }, 'import reads bash, and this line is not bash'),
  );
}

/** `more` are words that a redirection stands for. */
function simply(shell: Shell, node: Command, site: Site, more: readonly string[]): Condition {
  const listHidden = (): Condition =>
    shell.list(site, 'it runs a command inside a substitution, and niwa runs none');
  shell.hidesChange = false;
  if (!node.name || DECLARES.test(node.name.value)) {
    const status = declaration(shell, node, site);
    if (shell.hidesChange) listHidden();
    return status;
  }
  const simple = simpleOf(shell, node, site);
  const assignments = node.prefix.filter((part) => part.type === 'Assignment');
  const values = Object.fromEntries(assignments.map((each) => [each.name, itemsOf(shell, each)]));
  const {
    hidesChange,
    ledger: { size },
  } = shell;
  const status = shell.variables.binding(values, () =>
    perform(shell, { ...simple, words: [...simple.words, ...more] }),
  );
  // A command that has come to something speaks for its substitutions.
  if (hidesChange && shell.ledger.size === size && node.name.value !== 'eval') listHidden();
  return status;
}

export function command(shell: Shell, node: Command): Condition {
  const { source, substitution } = shell.context;
  const site = shell.siteOf(node);
  if (shell.flow.now !== false) shell.ledger.reach(site.source.place(site.span));
  if (node.name?.value === ODD) return odd(shell, node);
  const status = redirected(shell, node, (more) => simply(shell, node, site, more));
  if (!substitution) source.pass(node);
  return status;
}
