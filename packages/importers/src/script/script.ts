import {
  type Finding,
  type Importer,
  NO_EQUIVALENT,
  nestsTooDeeply,
  notCarried,
  nth,
  type Origin,
  reasonOf,
  unreadable,
} from '@niwa/kind/importing';
import { LIMITS, thousands } from '@niwa/model';
import {
  type Assignment,
  type Command,
  forEachChild,
  parse,
  type SyntaxNode,
  type Word,
} from 'unbash';
import { Doubt } from './doubt.ts';
import { Source } from './source.ts';
import { Variables } from './words.ts';

/** What only talks or steers. The comments above one are about whatever comes next. */
const ASIDES =
  /^(echo|printf|true|false|:|set|clear|sleep|wait|test|\[|command -v|which|defaults (-currentHost )?read(-type)?)( |$)/;
/** What niwa does by itself. */
const NEEDLESS = /^(killall|kill -0|sudo -[vk]|sudo -n true|\S*activateSettings)( |$)/;
const DECLARES = /^(export|local|readonly|declare|typeset)$/;
const HIDDEN_CHANGE =
  /(\$\(|`)[^=]{0,200}\b(defaults (-currentHost )?(write|delete)|brew (install|tap) )/;
const CONDITIONAL = 'it depends on a condition';

/** Follows a script as far as its text alone says what it would do. */
class Reader {
  readonly findings: Finding[] = [];
  readonly #importers: readonly Importer[];
  readonly #source: Source;
  readonly #variables: Variables;
  readonly #functions = new Map<string, { body: SyntaxNode; called: boolean }>();
  readonly #doubt = new Doubt();
  #inBackground = false;
  #steps = 0;
  #depth = 0;

  constructor(source: Source, variables: Variables, importers: readonly Importer[]) {
    this.#importers = importers;
    this.#source = source;
    this.#variables = variables;
  }

  /** Says whether the node is sure to succeed, so that what follows `&&` is sure to run. */
  visit(node: SyntaxNode): boolean {
    if (++this.#steps > 4 * LIMITS.resources) {
      const message = `it runs more than ${thousands(LIMITS.resources)} commands, which is the limit`;
      throw unreadable(this.#source.place(node), message, 'Import a plainer copy of it.');
    }
    if (++this.#depth > 4 * LIMITS.nesting) throw nestsTooDeeply(this.#source.place(node));
    const sure = this.#follow(node);
    this.#depth--;
    return sure;
  }

  /** What is in a function that nothing calls is listed, not dropped. */
  finish(): void {
    for (const [name, { body, called }] of [...this.#functions]) {
      if (!called)
        this.#doubt.during(`it is in the function ${name}, which is never called`, () =>
          this.#doubt.landing(/./, () => this.visit(body)),
        );
    }
  }

  #follow(node: SyntaxNode): boolean {
    const children = (): void => void forEachChild(node, (child) => void this.visit(child));
    switch (node.type) {
      case 'Command':
        return this.#command(node);
      case 'Statement': {
        const outer = this.#inBackground;
        this.#inBackground ||= node.background === true;
        children();
        this.#inBackground = outer;
        return true;
      }
      case 'Script':
      case 'CompoundList':
      case 'BraceGroup':
        children();
        return true;
      case 'Subshell':
        this.#variables.inSubshell(children);
        return true;
      case 'ArithmeticCommand':
        this.#variables.forget(this.#source.place(node).text ?? '');
        return false;
      case 'Redirected':
        if (!node.redirects.some(writesFile)) return this.visit(node.command);
        this.#list(this.#source.take(node), 'it writes to a file');
        return false;
      case 'AndOr':
        return node.commands.reduce((sure, command, at) => {
          if (sure && node.operators[at - 1] !== '||') return this.visit(command);
          this.#doubt.during(CONDITIONAL, () => this.visit(command));
          return sure;
        }, true);
      case 'Pipeline':
        this.#list(this.#source.take(node), 'it is a pipeline, and niwa runs none');
        return false;
      case 'Function':
        this.#functions.set(node.name.value, { body: node.body, called: false });
        return true;
      case 'For':
        this.#doubt.landing(/break|continue/, () =>
          this.#loop(node.name.value, node.wordlist, node.body),
        );
        return true;
      case 'While':
      case 'Select':
      case 'ArithmeticFor':
        this.#doubt.landing(/break|continue/, () => this.#doubt.during(CONDITIONAL, children));
        return false;
      case 'If':
      case 'Elif':
      case 'Case':
      case 'CaseItem':
      case 'Coproc':
        this.#doubt.during(CONDITIONAL, children);
        return false;
      default:
        return false;
    }
  }

  #loop(name: string, words: readonly Word[] | undefined, body: SyntaxNode): void {
    let values: string[] = [];
    const reason = reasonOf(() => {
      values = (words ?? notCarried('')).flatMap((word) => this.#variables.expand(word));
    });
    for (const value of values) {
      this.#variables.set(name, [value]);
      this.#doubt.landing(/continue/, () => this.visit(body));
    }
    this.#variables.set(name, undefined);
    if (reason !== undefined)
      this.#doubt.during('it is in a loop over what is known only when the script runs', () =>
        this.visit(body),
      );
  }

  #list(origin: Origin, reason: string): void {
    this.findings.push({ ...origin, topic: 'system', reason });
  }

  /** A variable that cannot be worked out is reported by each line that uses it. */
  #assign(assignments: readonly Assignment[]): void {
    for (const assignment of assignments) {
      if (this.#doubt.reason) this.#variables.set(assignment.name, undefined);
      else reasonOf(() => this.#variables.assign(assignment));
    }
  }

  #command(node: Command): boolean {
    const words = [...(node.name ? [node.name] : []), ...node.args];
    const assignments = [...node.prefix, ...node.args].filter((part) => part.type === 'Assignment');
    const texts = words.map((word) => (word.type === 'Word' ? word.value : word.text));
    const [line, name = ''] = [texts.join(' '), texts[0]];
    const writes = node.redirects.some(writesFile);
    const span = { pos: node.pos, end: node.end };

    if (!writes && (!node.name || DECLARES.test(name))) {
      if (/^(local|declare|typeset)$/.test(name)) {
        for (const text of texts.slice(1))
          this.#variables.declareLocal(text.replace(/\+?=.*/s, ''));
      }
      this.#assign(assignments);
      if (HIDDEN_CHANGE.test(this.#source.place(span).text ?? ''))
        this.#list(this.#source.take(span), 'it changes something inside a substitution');
      else this.#source.pass(span);
      return true;
    }
    if (this.#steer(name, texts.slice(1), node)) return true;
    const needless = NEEDLESS.test(line) || NEEDLESS.test(line.replace(/^sudo /, ''));
    if (!writes && (needless || ASIDES.test(line))) {
      this.#source.pass(span, needless);
      return !/^(false|test|\[|command|which|defaults)$/.test(name);
    }
    if (name === 'read' || name === 'let') this.#variables.forget(line);

    const expand = (): string[] =>
      words.flatMap((word) => (word.type === 'Word' ? this.#variables.expand(word) : word.text));
    const defined = this.#functions.get(name);
    if (defined) {
      this.#source.pass(span);
      this.#call(defined, expand);
      return false;
    }
    const origin = this.#source.take(span);
    const reason = reasonOf(() => {
      if (this.#doubt.reason) notCarried(this.#doubt.reason);
      if (writes) notCarried('it writes to a file');
      this.#translate(origin, expand());
    });
    if (reason) this.#list(origin, reason);
    return !reason;
  }

  /** Follows a command that changes what runs, or with what. Says whether it was one. */
  #steer(name: string, args: readonly string[], node: Command): boolean {
    if (name === 'exit' && this.#doubt.reason && !this.#inBackground) {
      // Nearly always a check of the system or of the user, which is no reason to carry nothing.
      this.#list(
        this.#source.take(node),
        'the script may stop here; what follows is carried all the same',
      );
      return true;
    }
    if (name === 'exit') this.#doubt.exited();
    else if (/^(return|break|continue)$/.test(name)) this.#doubt.jumped(name);
    else if (name === 'unset') this.#variables.forget(args.join(' '));
    else if (name === 'shift')
      this.#variables.shift(this.#doubt.reason ? undefined : Number(args[0] ?? 1) || undefined);
    else return false;
    this.#source.pass(node);
    return true;
  }

  #call(defined: { body: SyntaxNode; called: boolean }, expand: () => string[]): void {
    defined.called = true;
    let args: string[] = [];
    const reason = reasonOf(() => {
      args = expand().slice(1);
    });
    const run = (): void =>
      this.#variables.calling(args, () => this.#doubt.landing(/./, () => this.visit(defined.body)));
    if (reason) this.#doubt.during(reason, run);
    else run();
  }

  #translate(origin: Origin, words: readonly string[]): void {
    const asRoot = words[0] === 'sudo';
    const [program = '', ...args] = words.slice(asRoot ? 1 : 0);
    const name = program.replace(/^.*\//s, '');
    for (const { commands = {} } of this.#importers) {
      const lines = Object.hasOwn(commands, name) && commands[name]?.({ args, asRoot, origin });
      if (!lines) continue;
      for (const [at, line] of lines.entries()) this.findings.push({ ...nth(origin, at), ...line });
      return;
    }
    notCarried(NO_EQUIVALENT);
  }
}

function writesFile(redirection: Command['redirects'][number]): boolean {
  if (redirection.type !== 'Redirect' || !redirection.operator.includes('>')) return false;
  return !/^(\/dev\/(null|stderr|stdout)|\d|-)$/.test(redirection.target?.value ?? '');
}

export function readScript(file: string, text: string, importers: readonly Importer[]): Finding[] {
  const source = new Source(file, text);
  const script = parse(text);
  const [error] = script.errors ?? [];
  if (error) {
    const origin = source.place({ pos: error.pos, end: error.pos });
    throw unreadable(
      origin,
      `it is not a script that bash would run: ${error.message}`,
      'Correct that line, or take it out.',
    );
  }
  const reader = new Reader(source, new Variables(/^#!.*\bzsh\b/.test(text)), importers);
  reader.visit(script);
  reader.finish();
  const findings = [...importers.flatMap((each) => each.findings?.() ?? []), ...reader.findings];
  return [...findings, { ...source.rest(), topic: findings.at(-1)?.topic ?? 'system' }];
}
