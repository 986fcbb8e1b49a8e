import type { Importer, Origin } from '@niwa/kind/importing';
import { allOf, anyOf, type Condition, given } from '@niwa/model';
import type { SyntaxNode } from 'unbash';
import { Flow, type Jump } from './flow.ts';
import { Ledger } from './ledger.ts';
import { isKnown, shown, UNKNOWN } from './marks.ts';
import type { Source, Span } from './source.ts';
import { type Place, Tree } from './tree.ts';
import { Variables } from './variables.ts';
import { always, assigned, current, type Varying } from './varying.ts';

/** A command in a file, as what a finding is put down to. */
export interface Site {
  readonly source: Source;
  readonly span: Span;
  /** What it comes to, where it hands a text to `eval` or a shell. */
  readonly text?: string;
}

export function textAt({ source, span, text }: Site): string {
  return text ?? source.place(span).text ?? '';
}

export interface Definition {
  readonly name: string;
  readonly body: SyntaxNode;
  readonly context: Context;
}

/** What the code in hand runs within. */
export interface Context {
  readonly source: Source;
  readonly isZsh: boolean;
  readonly functions: Map<string, Varying<Definition | undefined>>;
  /** The functions and files that are being run, the innermost last. */
  readonly stack: readonly (Definition | string)[];
  /** The call whose arguments it works with. */
  readonly caller?: Site;
  /** The command that has `source` evaluated, where that is no file. */
  readonly evaluator?: Site;
  /** The pipeline that the command in hand ends. */
  readonly pipeline?: Site;
  /** Gathers where a function or a file has returned with success, and a subshell has exited with it. */
  readonly returns?: Condition[];
  readonly exits?: Condition[];
  /** What is left to read. */
  readonly input?: { text: string };
  readonly output?: { text: Varying<string> };
  /** Inside a substitution nothing is carried. It notes whether something would change the machine. */
  readonly substitution?: { changes: boolean };
  readonly asRoot?: boolean;
  readonly inBackground?: boolean;
  readonly isSourced?: boolean;
}

/** The state of a shell that follows a script as far as its text says what it would do. */
export class Shell {
  readonly flow = new Flow();
  readonly variables = new Variables(this.flow);
  readonly ledger: Ledger;
  readonly tree: Tree;
  readonly importers: readonly Importer[];
  readonly environment: (name: string) => string | undefined;
  /** Says where a node succeeds. */
  readonly run: (node: SyntaxNode) => Condition;
  /** The functions of the files that are run, until they are called. */
  readonly uncalled = new Map<SyntaxNode, Definition>();
  readonly called = new Set<SyntaxNode>();
  /** The calls that have been read where they do not run. */
  readonly passedBy = new Set<string>();
  readonly sources = new Map<string, Source>();
  /** The files to which it may have added the start of a command, without its end. */
  readonly unfinished = new Set<string>();
  context: Context;
  /** Where the latest command succeeded. */
  status: Condition = true;
  /** A substitution of the command in hand has run something that may change the machine. */
  hidesChange = false;
  /** A file that could not be read may have set any variable, and defined any function. */
  isBlind = false;
  /** What it has spent, which is limited. */
  readonly spent = { steps: 0, depth: 0, text: 0 };

  constructor(
    context: Context,
    importers: readonly Importer[],
    place: Place | undefined,
    run: (shell: Shell, node: SyntaxNode) => Condition,
  ) {
    this.context = context;
    this.importers = importers;
    this.ledger = new Ledger(importers);
    this.tree = new Tree(place);
    this.environment = (name) => place?.machine.variable(name);
    this.run = (node) => run(this, node);
  }

  within<T>(changes: Partial<Context>, body: () => T): T {
    const outer = this.context;
    this.context = { ...outer, ...changes };
    try {
      return body();
    } finally {
      this.context = outer;
    }
  }

  /** Runs a function or a sourced file, and says where it succeeds. */
  returning(changes: Partial<Context>, body: () => Condition): Condition {
    const returns: Condition[] = [];
    return this.#ending(['return', 'break', 'continue'], returns, () =>
      this.within({ ...changes, returns }, body),
    );
  }

  inSubshell(body: () => Condition, isProgram = false): Condition {
    const { context } = this;
    const exits: Condition[] = [];
    const functions = new Map(isProgram ? [] : context.functions);
    const changes = {
      functions,
      exits,
      returns: context.returns && !isProgram ? exits : undefined,
    };
    return this.variables.inSubshell(
      () =>
        this.#ending(['exit', 'return', 'break', 'continue'], exits, () =>
          this.within(changes, body),
        ),
      isProgram,
    );
  }

  /** What a body prints. Forks if that depends on the machine. */
  capture(body: () => Condition): string {
    const [output, substitution] = [{ text: always('') }, { changes: false }];
    const { hidesChange } = this;
    this.status = this.within({ output, substitution, pipeline: undefined }, () =>
      this.inSubshell(body),
    );
    this.hidesChange = hidesChange || substitution.changes;
    return current(this.flow, output.text, UNKNOWN);
  }

  print(text: string): void {
    const { output } = this.context;
    if (output)
      output.text = assigned(
        this.flow,
        output.text,
        current(this.flow, output.text, UNKNOWN) + text,
      );
  }

  /** A word as a whole path, from the folder that the script is in. */
  path(word: string): string {
    return this.tree.resolve(word, this.variables.get('PWD')?.[0] ?? UNKNOWN);
  }

  /** A helper's command is put down to the call that gave it its words. */
  siteOf(span: Span): Site {
    const { source, caller, evaluator, pipeline } = this.context;
    const text = source.text.slice(span.pos, span.end);
    if (pipeline) return pipeline;
    if (evaluator) return isKnown(text) ? { ...evaluator, text: shown(text) } : evaluator;
    return caller && text.includes('$') ? caller : { source, span };
  }

  originOf({ source, span, text }: Site): Origin {
    return {
      ...source.take(span),
      ...(text !== undefined && this.flow.now !== false && { text }),
      when: this.flow.now,
    };
  }

  /** Notes something that is not carried. Whether it succeeds is then not known. */
  list(site: Site, reason: string): Condition {
    const { substitution } = this.context;
    if (substitution) substitution.changes = true;
    else this.ledger.list(this.originOf(site), reason);
    this.hidesChange = false;
    this.print(UNKNOWN);
    return this.flow.unknown(textAt(site));
  }

  /** Where a body succeeds: by one of the jumps that it adds to `successes`, or at its end. */
  #ending(
    jumps: readonly Jump[],
    successes: readonly Condition[],
    body: () => Condition,
  ): Condition {
    const { flow } = this;
    const entry = flow.now;
    const last = flow.landing(jumps, () => {
      const status = body();
      return successes.length === 0 ? status : allOf(flow.now, status);
    });
    return given(
      entry,
      successes.reduce((a, b) => flow.bounded(anyOf(a, b)), last),
    );
  }
}
