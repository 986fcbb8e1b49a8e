import type { ApiPart, Call, Fact, Reply } from '@niwa/kind';
import type { Diagnostic, Machine } from '@niwa/model';
import { builtins } from './builtins.ts';
import { layOut } from './lay-out.ts';
import { suggest } from './nearest.ts';

/** One call or fact, as the reference lists it. */
export interface ApiEntry
  extends Pick<Call, 'name' | 'usage' | 'doc' | 'type'>,
    Pick<ApiPart, 'topic'> {}

/** The prelude makes this one itself, as it loads a module. */
const HOST: ApiEntry = {
  name: 'host',
  topic: 'Modules and hosts',
  usage: 'niwa.host()',
  type: '() -> ()',
  doc: 'Loads `hosts/<machine name>.luau`, if there is one. Its declarations override the others.',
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
  readonly names: readonly string[];
  readonly #parts: readonly ApiPart[];

  constructor(machine: Machine, parts: readonly ApiPart[]) {
    this.#parts = [...builtins(machine), ...parts];
    const calls = this.#parts.flatMap((part) => part.calls ?? []);
    const facts = this.#parts.flatMap((part) => part.facts ?? []);
    this.calls = new Map(calls.map((call) => [call.name, call]));
    this.facts = new Map(facts.map((fact) => [fact.name, fact]));
    this.names = [HOST.name, ...this.calls.keys(), ...this.facts.keys()];
  }

  /** Every call and fact, in the order of their parts. */
  get entries(): ApiEntry[] {
    const entries = this.#parts.flatMap(({ topic, calls = [], facts = [] }) => [
      ...calls.map(({ name, usage, doc, type }) => ({ name, topic, usage, doc, type })),
      ...facts.map(({ name, doc, type }) => ({ name, topic, usage: `niwa.${name}`, doc, type })),
    ]);
    return [...entries, HOST];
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
    const entries = new Map(this.entries.map((entry) => [entry.name, entry]));
    const table = (prefix: string, indent: string): string[] =>
      this.#membersOf(prefix).flatMap((member) => {
        const name = prefix + member;
        const leaf = entries.get(name);
        return leaf
          ? [`${indent}--- ${leaf.doc}`, layOut(`${member}: ${leaf.type},`, indent)]
          : [`${indent}${member}: {`, ...table(`${name}.`, `${indent}  `), `${indent}},`];
      });
    const api = ['export type Niwa = {', ...table('', '  '), '}'].join('\n');
    const aliases = this.#parts.flatMap((part) => part.types ?? []);
    return `${[TYPES_HEAD, ...aliases, api, 'return ({} :: any) :: Niwa'].join('\n\n')}\n`;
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
