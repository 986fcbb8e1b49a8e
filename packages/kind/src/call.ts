import type { Value } from '@niwa/model';
import type * as z from 'zod';
import { luauType, usageOf } from './luau-type.ts';
import type { Reply, Scope } from './script.ts';

/** One function of the script API. The host checks the arguments and words any complaint. */
export interface Call<Spec extends Value = Value> {
  /** Its path below `niwa`, such as `brew.formula`. */
  readonly name: string;
  /** A sentence or two, for editors and the reference. */
  readonly doc: string;
  /** Its Luau type, for editors and the analyzer. */
  readonly type: string;
  /** How the reference writes it. */
  readonly usage: string;
  readonly parameters: readonly z.ZodType[];
  invoke(scope: Scope<Spec>, ...args: readonly unknown[]): Reply | Promise<Reply>;
}

/** One value of the script API, read when a script first asks for it. */
export interface Fact extends Pick<Call, 'name' | 'type' | 'doc'> {
  read(): Reply | Promise<Reply>;
}

/** What one kind, or anything else, adds below `niwa`. */
export interface ApiPart<Spec extends Value = Value> {
  /** The heading in `docs/config.md` under which its calls are listed. */
  readonly topic?: string;
  readonly calls?: readonly Call<Spec>[];
  readonly facts?: readonly Fact[];
  /** Luau type declarations that its calls' types refer to. */
  readonly types?: string;
  /** If it throws, the config does not load. */
  beforePass?(): void;
}

type Parameters = Readonly<Record<string, z.ZodType>>;

export interface CallDescription<Spec extends Value, Named extends Parameters>
  extends Pick<Call, 'name' | 'doc'> {
  /** In order, by the names that editors show. They are made only if the call is used. */
  parameters(): Named;
  /** The Luau type of what it gives. By default, `Result`. */
  readonly returns?: string;
  invoke(
    scope: Scope<Spec>,
    args: { [Name in keyof Named]: z.output<Named[Name]> },
  ): Reply | Promise<Reply>;
}

/** The check of a call's arguments, its Luau type and its row in the reference all come from this. */
export function defineCall<Spec extends Value, const Named extends Parameters>(
  description: CallDescription<Spec, Named>,
): Call<Spec> {
  const { name, doc, parameters, returns = 'Result' } = description;
  let made: [string, z.ZodType][] | undefined;
  const entries = (): [string, z.ZodType][] => {
    made ??= Object.entries(parameters());
    return made;
  };
  return {
    name,
    doc,
    get parameters() {
      return entries().map(([, schema]) => schema);
    },
    get type() {
      return `(${entries()
        .map(([label, schema]) => `${label}: ${luauType(schema)}`)
        .join(', ')}) -> ${returns}`;
    },
    get usage() {
      return `niwa.${name}(${entries()
        .map(([label, schema]) => usageOf(schema, label))
        .join(', ')})`;
    },
    invoke(scope, ...args) {
      // The host has parsed each argument with the schema of that name.
      const named = Object.fromEntries(entries().map(([label], index) => [label, args[index]]));
      return description.invoke(scope, named as { [Name in keyof Named]: z.output<Named[Name]> });
    },
  };
}
