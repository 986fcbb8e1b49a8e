import type { Lockfile } from '@niwa/lockfile';
import type {
  Actual,
  CredentialScan,
  Declaration,
  Kind,
  Machine,
  Place,
  ReadOptions,
  Rewrite,
  Value,
  Vault,
  Writer,
} from '@niwa/model';
import type { ApiPart } from './call.ts';
import type { Importer } from './importing/importer.ts';

/** What an adder may ask of the config and the journal. */
export interface Declared extends Pick<ReadOptions, 'acknowledged'> {
  /** The files and folders of the repo that it draws on. */
  readonly sources: readonly string[];
  /** The declaration that counts for each of its resources. */
  readonly winners: readonly Declaration[];
  /** The one of them, of any kind, that has a place. */
  occupantAt(place: Place): Declaration | undefined;
}

/** The rewrite for a name, with the edits for whatever in it needs a line of its own. */
export interface AddRewrite extends Rewrite {
  /** One that is refused is left out with a note, and the others are still made. */
  readonly companions?: readonly AddEdit[];
}

/** One edit of `niwa add`, for a name that was typed. */
export interface AddEdit {
  readonly name: string;
  /** When it is not that of the adder. */
  readonly kind?: string;
  /** Throws when it cannot be added. */
  rewrite(declared: Declared): AddRewrite | Promise<AddRewrite>;
}

/** One form of `niwa add`. */
export type Adder = {
  readonly word: string;
  /** The paths below `~` that `niwa init` offers, under the module that each would go to. */
  readonly wellKnown?: Readonly<Record<string, readonly string[]>>;
} & (
  | {
      /** Each name is added by itself. Throws when it cannot be. */
      rewrite(name: string, declared: Declared): AddRewrite | Promise<AddRewrite>;
    }
  | {
      /** For names that mean something only together. */
      edits(names: readonly string[]): AddEdit[] | Promise<AddEdit[]>;
    }
);

/** How a kind's resources are held to a version in `niwa.lock`. */
export interface Pinning<Spec extends Value> {
  /** Where in the lock its pins are. */
  readonly table: Exclude<keyof Lockfile, 'niwa'>;
  /** What a declaration's pin goes by there, or nothing if it takes none. When absent, its key. */
  nameOf?(declaration: Declaration<Spec>): string | undefined;
  isPinned(lock: Lockfile, declaration: Declaration<Spec>): boolean;
  /** The lock with one declaration pinned to what upstream has now, and what a person should know of it. */
  repin(
    lock: Lockfile,
    declaration: Declaration<Spec>,
    writer: Writer,
  ): Promise<{ lock: Lockfile; note?: string }>;
}

/** A kind as the engine knows it, with how a config declares it and what the other verbs need of it. */
export interface KindDefinition<Spec extends Value = Value, A extends Actual<Spec> = Actual<Spec>>
  extends Kind<Spec, A>,
    ApiPart<Spec> {
  readonly add?: Adder;
  /**
   * A whole line for what is there, with sources of its own, for a kind whose proposals only edit a
   * line or its source. A host file overrides with that. Nothing, when no line can say it.
   */
  standalone?(
    found: { key: string; actual: A; declared?: Declaration<Spec> },
    sources: readonly string[],
  ): Rewrite | undefined;
  /** Its own file in the repo, where a declaration's `source` may be a whole folder. */
  sourceFile?(declaration: Declaration<Spec>): string | undefined;
  readonly pin?: Pinning<Spec>;
  /** Loads what `niwa import` makes of other tools' words for it, which no other verb pays for. */
  imports?(): Promise<{ default(): Importer }>;
}

/** What a kind is built on. */
export interface Surroundings {
  readonly machine: Machine;
  /** Manages a file by its target, for kinds that come down to one. */
  readonly files: Kind;
  readonly vault: Vault;
  readonly scan: CredentialScan;
}

/**
 * The default export of a kind's folder. It gives a `KindDefinition`, several for kinds that differ
 * only in name, or only calls if the config defines its kinds.
 */
export type KindMaker = (surroundings: Surroundings) => ApiPart | readonly ApiPart[];

export function isKind(part: ApiPart): part is KindDefinition {
  return 'read' in part;
}

/** What a declaration's pin goes by in the lock, if it takes one. */
export function pinName(
  definition: KindDefinition | undefined,
  declaration: Declaration,
): string | undefined {
  const pin = declaration.ofOwnKind ? undefined : definition?.pin;
  return pin && (pin.nameOf ? pin.nameOf(declaration) : declaration.key);
}

/** Checks every hook against the kind's own spec, and gives the kind as the engine takes it. */
export function defineKind<Spec extends Value, A extends Actual<Spec> = Actual<Spec>>(
  definition: KindDefinition<Spec, A>,
): KindDefinition {
  return definition;
}

/** Makes something once for each machine, for kinds that share what they have read of a tool. */
export function perMachine<T>(make: (machine: Machine) => T): (machine: Machine) => T {
  const made = new WeakMap<Machine, T>();
  return (machine) => {
    const thing = made.get(machine) ?? make(machine);
    made.set(machine, thing);
    return thing;
  };
}
