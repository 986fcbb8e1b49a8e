import type { ApiPart, Call, Fact, Reply } from '@niwa/kind';
import type { Diagnostic, Machine } from '@niwa/model';
import { builtinCalls, builtinFacts } from './builtins.ts';
import { suggest } from './nearest.ts';

/** The prelude makes this one itself, as it loads a module. */
const HOST = {
  name: 'host',
  type: '() -> ()',
  doc: 'Loads hosts/<machine name>.luau, if there is one. Its declarations override the others.',
};

const TYPES_HEAD = `--!strict
-- The types of niwa's API, for editors and luau-analyze. \`niwa init\` writes this file anew.

-- What a declaration came to. Reading a field does the work that was declared before it.
export type Result = {
  changed: boolean,
  present: boolean,
  failed: boolean,
  version: string?,
}

-- One package or one that may fail, which gives a result; or a list of them, which gives a list.
export type Packages = (what: string | { string } | { name: string, optional: boolean? }) -> Result & { Result }`;

/** Everything below `niwa`, by dotted name. */
export class Api {
  readonly calls: ReadonlyMap<string, Call>;
  readonly facts: ReadonlyMap<string, Fact>;
  readonly #aliases: readonly string[];

  constructor(machine: Machine, parts: readonly ApiPart[]) {
    this.#aliases = parts.flatMap((part) => part.types ?? []);
    const calls = [...builtinCalls(machine), ...parts.flatMap((part) => part.calls ?? [])];
    const facts = [...builtinFacts(machine), ...parts.flatMap((part) => part.facts ?? [])];
    this.calls = new Map(calls.map((call) => [call.name, call]));
    this.facts = new Map(facts.map((fact) => [fact.name, fact]));
  }

  get names(): string[] {
    return [HOST.name, ...this.calls.keys(), ...this.facts.keys()];
  }

  /** Nested tables for the prelude to build the API from, with `true` for each call. */
  shape(prefix = ''): Reply {
    const members = this.#membersOf(prefix).flatMap((member): [string, Reply][] => {
      const name = prefix + member;
      if (this.calls.has(name)) return [[member, true]];
      return this.names.includes(name) ? [] : [[member, this.shape(`${name}.`)]];
    });
    return { table: Object.fromEntries(members) };
  }

  /** The Luau module that describes the API. It is made from the calls, so it cannot lag them. */
  get types(): string {
    const table = (prefix: string, indent: string): string[] =>
      this.#membersOf(prefix).flatMap((member) => {
        const name = prefix + member;
        const leaf = name === HOST.name ? HOST : (this.calls.get(name) ?? this.facts.get(name));
        return leaf
          ? [`${indent}--- ${leaf.doc}`, `${indent}${member}: ${leaf.type},`]
          : [`${indent}${member}: {`, ...table(`${name}.`, `${indent}  `), `${indent}},`];
      });
    const api = ['export type Niwa = {', ...table('', '  '), '}'].join('\n');
    return `${[TYPES_HEAD, ...this.#aliases, api, 'return ({} :: any) :: Niwa'].join('\n\n')}\n`;
  }

  explainMissing(name: string): Diagnostic {
    const prefix = name.slice(0, name.lastIndexOf('.') + 1);
    const member = name.slice(prefix.length);
    const members = this.#membersOf(prefix);
    const remedy = members.length > 0 ? suggest(member, members) : undefined;
    return { message: `there is no niwa.${name}`, remedy, mark: member };
  }

  #membersOf(prefix: string): string[] {
    const inside = this.names.filter((name) => name.startsWith(prefix));
    return [...new Set(inside.map((name) => name.slice(prefix.length).replace(/\..*/, '')))].sort();
  }
}
