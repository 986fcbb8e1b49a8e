import type { Call, Diagnostic, Fact, Kit, Machine, Reply } from '@niwa/model';
import { builtinCalls, builtinFacts } from './builtins.ts';
import { suggest } from './nearest.ts';

/** Everything below `niwa`, by dotted name. `host` is the prelude's own, as it loads a module. */
export class Api {
  readonly calls: ReadonlyMap<string, Call>;
  readonly facts: ReadonlyMap<string, Fact>;

  constructor(machine: Machine, kits: readonly Pick<Kit, 'calls' | 'facts'>[]) {
    const calls = [...builtinCalls(machine), ...kits.flatMap((kit) => kit.calls)];
    const facts = [...builtinFacts(machine), ...kits.flatMap((kit) => kit.facts ?? [])];
    this.calls = new Map(calls.map((call) => [call.name, call]));
    this.facts = new Map(facts.map((fact) => [fact.name, fact]));
  }

  get names(): string[] {
    return ['host', ...this.calls.keys(), ...this.facts.keys()];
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
