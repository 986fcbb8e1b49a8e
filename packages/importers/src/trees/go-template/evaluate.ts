import { notCarried } from '@niwa/kind/importing';
import { type Condition, given, LIMITS, not } from '@niwa/model';
import { carriedOr } from '../../reading.ts';
import { DOT, type Expression, parseExpression } from './expression.ts';
import { applied, type Builtin, FUNCTIONS, LOGICAL, lookUp } from './functions.ts';
import { type Action, type Node, parseTemplate } from './parse.ts';
import { asDatum, movedTo, type Piece, printed, unknownAt, where } from './pieces.ts';
import { type Certainty, Scope } from './scope.ts';
import {
  type Datum,
  isScalar,
  isSequence,
  isTable,
  isVarying,
  Live,
  PartlyKnown,
  partsOf,
  plain,
  type Table,
  truthOf,
  Unknown,
  VaryingList,
} from './values.ts';

/** What a template can reach. */
export interface Environment {
  readonly data: Table;
  /** The key of `data` that holds facts, and not a person's own data. */
  readonly facts: string;
  /** Why some of the data is missing, if it is. */
  readonly lacking?: string;
  readonly functions: Readonly<Record<string, Builtin>>;
  template(name: string): string | undefined;
  /** What `includeTemplate` takes, where there is no template of that name. */
  file(path: string): string | undefined;
}

type Block = Exclude<Node, { text: string }>;

export const SECRET_NAME = /secret|token|passw|passphrase|api_?key|credential/i;
const INCLUDE = 'includeTemplate';

const own = <T>(table: Readonly<Record<string, T>>, key: string): T | undefined =>
  Object.hasOwn(table, key) ? table[key] : undefined;

class Evaluation {
  readonly #environment: Environment;
  readonly #known: Condition;
  readonly #defined = new Map<string, readonly Node[]>();
  /** How often a person's data has been read, which tells the conditions that hang on it. */
  #reads = 0;
  /** The variables that have been given some of that data. */
  readonly #ofData = new Set<string>();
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
    if (this.#depth >= LIMITS.nesting) notCarried('its templates call each other too deeply');
    this.#depth++;
    for (const node of nodes) {
      if ('keyword' in node && node.keyword === 'define')
        this.#defined.set(node.rest.trim().slice(1, -1), node.body);
    }
    try {
      return this.#nodes(nodes, new Scope().declare(DOT, dot).declare('$', dot));
    } finally {
      this.#depth--;
    }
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
    const whole = names.length === 0 ? this.#includedWhole(node, scope) : undefined;
    if (whole) return whole;
    const reads = this.#reads;
    const value = this.#read(rest, scope);
    if (names.length === 0) return printed(node, value, this.#known);
    if (this.#reads > reads) for (const name of names) this.#ofData.add(name);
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
      const inner = new Scope(scope, certaintyOf(test, wanted, node.source));
      if (wanted && node.keyword === 'with') inner.declare(DOT, value);
      return this.#nodes(wanted ? node.body : node.otherwise, inner);
    };
    if (typeof test === 'boolean' && !(isOfData && typeof truth === 'boolean')) return side(test);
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
    if (over instanceof VaryingList && node.names.length < 2 && node.otherwise.length === 0) {
      return over.items.flatMap(({ item, ...guard }) =>
        where(node, guard, turn(null, item, guard.when === true ? 'sure' : guard)),
      );
    }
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

  #include(node: Action, scope: Scope): Piece[] {
    const [, name = '', argument] = /^\s*"([^"]*)"\s*(.*)$/s.exec(node.rest) ?? [];
    const template = this.#defined.get(name) ?? this.#environment.template(name);
    if (template === undefined) return [unknownAt(node, `there is no template "${name}"`)];
    return movedTo(node, this.template(template, argument ? this.#read(argument, scope) : null));
  }

  #included([given = null, dot = null]: readonly Datum[]): Piece[] {
    const name = plain(given);
    if (typeof name !== 'string') notCarried('niwa cannot work out its `includeTemplate`');
    const template = this.#environment.template(name) ?? this.#environment.file(name);
    return this.template(template ?? notCarried(`there is no template "${name}"`), dot);
  }

  /** An `includeTemplate` that is printed as it is keeps its sections, like a `template`. */
  #includedWhole(node: Action, scope: Scope): Piece[] | undefined {
    if (!node.rest.includes(INCLUDE)) return undefined;
    return carriedOr(
      () => {
        const call = parseExpression(node.rest);
        if (call.type !== 'call' || call.name !== INCLUDE) return undefined;
        return movedTo(node, this.#included(call.args.map((arg) => this.#value(arg, scope))));
      },
      (reason) => [unknownAt(node, reason)],
    );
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
        if (this.#ofData.has(expression.name)) this.#reads++;
        return scope.get(expression.name);
      case 'field':
        return this.#field(this.#value(expression.of, scope), expression.names);
      case 'call':
        return this.#call(expression.name, this.#arguments(expression, scope));
    }
  }

  /** Where facts alone settle an `and` or an `or`, it does not hang on the data beside them. */
  #arguments({ name, args }: Extract<Expression, { type: 'call' }>, scope: Scope): Datum[] {
    const before = this.#reads;
    let isSettled = false;
    const values = args.map((arg) => {
      const reads = this.#reads;
      const value = this.#value(arg, scope);
      isSettled ||=
        Object.hasOwn(LOGICAL, name) && reads === this.#reads && truthOf(value) === (name === 'or');
      return value;
    });
    if (isSettled) this.#reads = before;
    return values;
  }

  #field(of: Datum, names: readonly string[]): Datum {
    const { data, facts, lacking = 'nothing sets it' } = this.#environment;
    const path = `.${names.join('.')}`;
    const value = names.reduce((at, name): Datum => {
      if (at instanceof PartlyKnown) return own(at.fields, name) ?? at;
      if (at instanceof Unknown) return at;
      if (!isTable(at)) return new Unknown(`niwa cannot work out ${path}`);
      return own(at, name) ?? new Unknown(`it needs ${path}, and ${lacking}`);
    }, of);
    if (names[0] === facts) return value;
    if (of === data && !isVarying(value)) this.#reads++;
    // A reference to 1Password only says where a secret is.
    if (typeof value === 'string' && !/^(op:\/\/|$)/.test(value) && SECRET_NAME.test(path))
      return new Unknown(`${path} may be a secret, which must stay out of the repo`);
    return of === data && isScalar(value) ? new Live({ name: names.join('_'), value }) : value;
  }

  #call(name: string, args: readonly Datum[]): Datum {
    const { functions, data, lacking } = this.#environment;
    if (name === INCLUDE) return asDatum(this.#included(args));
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
    const value = lookUp(name, args) ?? unknown ?? applied(builtin, args);
    const size = isSequence(value) ? value.length : String(partsOf(value)).length;
    return value === undefined || size > LIMITS.scriptFileBytes
      ? new Unknown(`niwa cannot work out its \`${name}\``)
      : value;
  }
}

function certaintyOf(test: Condition | Unknown, wanted: boolean, source: string): Certainty {
  if (test instanceof Unknown) return 'unsure';
  if (typeof test === 'boolean') return test === wanted ? 'sure' : 'off';
  return wanted ? { when: test, source } : { when: not(test), source: `not ${source}` };
}

function bind({ names, declares }: Action, scope: Scope, value: Datum): void {
  for (const name of names) {
    if (declares) scope.declare(name, value);
    else scope.assign(name, value);
  }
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
