import { notCarried } from '@niwa/kind/importing';
import { type Condition, factIs, given, LIMITS } from '@niwa/model';
import { carriedOr } from '../../reading.ts';
import { DOT, type Expression, parseExpression } from './expression.ts';
import { type Builtin, FUNCTIONS, LOGICAL } from './functions.ts';
import { type Action, type Node, parseTemplate } from './parse.ts';
import { type Certainty, Scope } from './scope.ts';
import {
  type Datum,
  isScalar,
  isSequence,
  isTable,
  Live,
  partsOf,
  type Slot,
  type Table,
  truthOf,
  Unknown,
} from './values.ts';

/**
 * What a template prints, as far as that can be told without running it. A section's test is a
 * boolean when it hangs on a person's data. Text that `isPrinted` all comes from its one line.
 */
export type Piece = { readonly line: number } & (
  | { readonly type: 'text'; readonly text: string; readonly isPrinted?: boolean }
  | { readonly type: 'slot'; readonly slot: Slot; readonly source: string }
  | ({ readonly type: 'section'; readonly test: Condition } & Branches)
  | ({ readonly type: 'unknown'; readonly reason: string } & Branches)
);

interface Branches {
  readonly source: string;
  readonly body: readonly Piece[];
  readonly otherwise: readonly Piece[];
}

/** What a template can reach. */
export interface Environment {
  readonly data: Table;
  /** The key of `data` that holds facts, and not a person's own data. */
  readonly facts: string;
  /** Why some of the data is missing, if it is. */
  readonly lacking?: string;
  readonly functions: Readonly<Record<string, Builtin>>;
  template(name: string): string | undefined;
}

type Block = Exclude<Node, { text: string }>;

const SECRET_NAME = /secret|token|passw|passphrase|api_?key|credential/i;
const NO_BRANCHES = { body: [], otherwise: [] } as const;

const own = <T>(table: Readonly<Record<string, T>>, key: string): T | undefined =>
  Object.hasOwn(table, key) ? table[key] : undefined;

class Evaluation {
  readonly #environment: Environment;
  readonly #known: Condition;
  readonly #defined = new Map<string, readonly Node[]>();
  /** How often a person's data has been read, which tells the conditions that hang on it. */
  #reads = 0;
  #steps = 0;
  #depth = 0;

  constructor(environment: Environment, known: Condition) {
    this.#environment = environment;
    this.#known = known;
  }

  template(template: string | readonly Node[], dot: Datum): Piece[] {
    if (typeof template === 'string' && template.includes('chezmoi:template:'))
      notCarried('it changes how templates are read');
    const nodes = typeof template === 'string' ? parseTemplate(template) : template;
    if (typeof nodes === 'string') notCarried(nodes);
    if (++this.#depth > LIMITS.nesting) notCarried('its templates call each other too deeply');
    for (const node of nodes) {
      if ('keyword' in node && node.keyword === 'define')
        this.#defined.set(node.rest.trim().slice(1, -1), node.body);
    }
    const pieces = this.#nodes(nodes, new Scope().declare(DOT, dot).declare('$', dot));
    this.#depth--;
    return pieces;
  }

  #nodes(nodes: readonly Node[], scope: Scope): Piece[] {
    this.#steps += nodes.length + 1;
    if (this.#steps > LIMITS.resources) notCarried('it takes too many steps to work out');
    return nodes.flatMap((node) =>
      'text' in node ? { type: 'text', ...node } : this.#action(node, scope),
    );
  }

  #action(node: Block, scope: Scope): Piece[] {
    const { keyword, names, rest } = node;
    if (keyword === 'define') return [];
    if (keyword === 'if' || keyword === 'with') return this.#branch(node, new Scope(scope));
    if (keyword === 'range') return this.#range(node, scope);
    if (keyword === 'template') return this.#include(node, scope);
    if (keyword) notCarried(`it uses \`${keyword}\``);
    const value = this.#read(rest, scope);
    if (names.length === 0) return printed(node, value);
    bind(node, scope, value);
    return [];
  }

  #branch(node: Block, scope: Scope): Piece[] {
    const reads = this.#reads;
    const value = this.#read(node.rest, scope);
    const isOfData = this.#reads > reads;
    bind(node, scope, value);
    const truth = truthOf(value);
    const test = truth instanceof Unknown ? truth : given(this.#known, truth);
    const side = (wanted: boolean): Piece[] => {
      const settled: Certainty = test === wanted ? 'sure' : 'off';
      const inner = new Scope(scope, typeof test === 'boolean' ? settled : 'unsure');
      if (wanted && node.keyword === 'with') inner.declare(DOT, value);
      return this.#nodes(wanted ? node.body : node.otherwise, inner);
    };
    if (typeof test === 'boolean' && !isOfData) return side(test);
    // The side that is off goes first, so that it sees nothing that the other assigns.
    const early = test === true ? side(false) : undefined;
    const { line, source } = node;
    const sides = { line, source, body: side(true), otherwise: early ?? side(false) };
    return test instanceof Unknown
      ? [{ type: 'unknown', reason: test.reason, ...sides }]
      : [{ type: 'section', test, ...sides }];
  }

  #range(node: Block, scope: Scope): Piece[] {
    const over = this.#read(node.rest, scope);
    const turn = (key: Datum, item: Datum, certainty: Certainty): Piece[] => {
      const inner = new Scope(scope, certainty).declare(DOT, item);
      for (const [at, name] of node.names.entries())
        inner.declare(name, at + 1 < node.names.length ? key : item);
      return this.#nodes(node.body, inner);
    };
    if (!isSequence(over) && !isTable(over)) {
      const unknown = over instanceof Unknown ? over : new Unknown('it ranges over no list');
      return [{ ...unknownAt(node, unknown.reason), body: turn(unknown, unknown, 'unsure') }];
    }
    const entries = isSequence(over)
      ? [...over.entries()]
      : Object.entries(over).sort(([a], [b]) => (a < b ? -1 : 1));
    if (entries.length === 0) return this.#nodes(node.otherwise, new Scope(scope));
    return entries.flatMap(([key, item]) => turn(key, item, 'sure'));
  }

  /** What another template prints is put down to the line that calls it. */
  #include(node: Action, scope: Scope): Piece[] {
    const [, name = '', argument] = /^\s*"([^"]*)"\s*(.*)$/s.exec(node.rest) ?? [];
    const template = this.#defined.get(name) ?? this.#environment.template(name);
    if (template === undefined) return [unknownAt(node, `there is no template "${name}"`)];
    const moved = (piece: Piece): Piece => ({
      ...piece,
      line: node.line,
      ...(piece.type === 'text' && { isPrinted: true }),
      ...('body' in piece && {
        body: piece.body.map(moved),
        otherwise: piece.otherwise.map(moved),
      }),
    });
    return this.template(template, argument ? this.#read(argument, scope) : null).map(moved);
  }

  #read(text: string, scope: Scope): Datum {
    return carriedOr(
      () => this.#value(parseExpression(text), scope),
      (reason) => new Unknown(reason),
    );
  }

  #value(expression: Expression, scope: Scope): Datum {
    switch (expression.type) {
      case 'literal':
        return expression.value;
      case 'variable':
        return scope.get(expression.name);
      case 'field':
        return this.#field(this.#value(expression.of, scope), expression.names);
      case 'call':
        return this.#call(
          expression.name,
          expression.args.map((arg) => this.#value(arg, scope)),
        );
    }
  }

  #field(of: Datum, names: readonly string[]): Datum {
    const { data, facts, lacking = 'nothing sets it' } = this.#environment;
    const path = `.${names.join('.')}`;
    const value = names.reduce((at, name): Datum => {
      if (at instanceof Unknown) return at;
      if (!isTable(at)) return new Unknown(`niwa cannot work out ${path}`);
      return own(at, name) ?? new Unknown(`it needs ${path}, and ${lacking}`);
    }, of);
    if (names[0] === facts) return value;
    if (of === data) this.#reads++;
    if (typeof value === 'string' && value !== '' && SECRET_NAME.test(path))
      return new Unknown(`${path} may be a secret, which must stay out of the repo`);
    return of === data && isScalar(value) ? new Live({ name: names.join('_'), value }) : value;
  }

  #call(name: string, args: readonly Datum[]): Datum {
    const { functions, data, lacking } = this.#environment;
    const logical = own(LOGICAL, name);
    const builtin = logical ?? own(functions, name) ?? own(FUNCTIONS, name);
    if (!builtin) return new Unknown(`it calls \`${name}\``);
    const unknown = logical ? undefined : args.find((arg) => arg instanceof Unknown);
    if (args[0] === data) {
      this.#reads++;
      if (lacking) return new Unknown(`it asks about the data, and ${lacking}`);
      if (SECRET_NAME.test(String(args[1])) && name !== 'hasKey')
        return new Unknown('it reads what may be a secret');
    }
    const value = unknown ?? builtin(...args);
    const size = isSequence(value) ? value.length : String(partsOf(value)).length;
    return value === undefined || size > LIMITS.scriptFileBytes
      ? new Unknown(`niwa cannot work out its \`${name}\``)
      : value;
  }
}

function bind({ names, declares }: Action, scope: Scope, value: Datum): void {
  for (const name of names) {
    if (declares) scope.declare(name, value);
    else scope.assign(name, value);
  }
}

function unknownAt(
  { line, source }: Pick<Action, 'line' | 'source'>,
  reason: string,
): Extract<Piece, { type: 'unknown' }> {
  return { type: 'unknown', line, source, reason, ...NO_BRANCHES };
}

function printed(node: Action, value: Datum): Piece[] {
  const { line, source } = node;
  const text = (part: string): Piece => ({ type: 'text', line, text: part, isPrinted: true });
  const parts = partsOf(value);
  if (!parts) {
    const { reason } =
      value instanceof Unknown
        ? value
        : { reason: 'it prints a list, or what only the machine can tell' };
    return [unknownAt(node, reason)];
  }
  return parts.map((part): Piece => {
    if (typeof part === 'string') return text(part);
    if (part.fact !== 'arch') return { type: 'slot', line, source, slot: part };
    // Go has another name than niwa's for Intel's processors.
    const sides = { body: [text('arm64')], otherwise: [text('amd64')] };
    return { type: 'section', line, source: 'arm64', test: factIs('arch', 'arm64'), ...sides };
  });
}

/** Works a template out for the machines of which `known` is true, and runs nothing. */
export function evaluate(
  template: string,
  environment: Environment,
  known: Condition = true,
): Piece[] {
  return carriedOr(
    () => new Evaluation(environment, known).template(template, environment.data),
    (reason) => [unknownAt({ line: 1, source: '' }, reason)],
  );
}
