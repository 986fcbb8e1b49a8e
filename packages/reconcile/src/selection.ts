import { asTyped, coveredBy, type Kinds } from '@niwa/identity';
import { type Identity, NiwaError, type PlanItem, type Resource, unitName } from '@niwa/model';

export interface SelectionOptions {
  /** Only the resources that this unit declares. */
  readonly only?: string;
  /** Lifts what apply would leave: all of it, or these identities, keys and paths. */
  readonly force?: true | readonly string[];
  /** `false` passes over whatever needs an administrator. */
  readonly privileged?: boolean;
}

/** Which resources a run may touch, and which of those it may overwrite. */
export class Selection {
  readonly #options: SelectionOptions;
  readonly #targets: ReadonlyMap<string, (identity: Identity) => boolean>;
  readonly forced = new Set<Identity>();
  readonly passed = new Set<Identity>();

  constructor(kinds: Kinds, options: SelectionOptions) {
    this.#options = options;
    const targets = options.force === true ? [] : (options.force ?? []);
    this.#targets = new Map(
      targets.map((target) => [asTyped(target, kinds), coveredBy(target, kinds)]),
    );
  }

  includes({ identity, winner, declarations }: Resource): boolean {
    const { only, privileged = true } = this.#options;
    if (this.passed.has(identity) || (winner.privileged && !privileged)) return false;
    return only === undefined || declarations.some((each) => unitName(each) === only);
  }

  actsOn(item: PlanItem): boolean {
    if (!this.includes(item)) return false;
    return item.apply === 'act' || (item.apply === 'leave' && this.#forces(item.identity));
  }

  /** A name that selects nothing is a slip, and must not pass for a run with nothing to do. */
  validate(resources: readonly Resource[]): void {
    const { only } = this.#options;
    const units = new Set(resources.flatMap(({ declarations }) => declarations.map(unitName)));
    if (only !== undefined && !units.has(only)) {
      throw new NiwaError('usage', {
        message: `no resource is declared in a module or host called "${only}"`,
        remedy: units.size > 0 ? `Use one of: ${[...units].sort().join(', ')}.` : undefined,
      });
    }
    for (const [target, covers] of this.#targets) {
      if (resources.some(({ identity }) => covers(identity))) continue;
      throw new NiwaError('usage', {
        message: `"${target}" names nothing that the config declares`,
        remedy: 'Give an identity as `niwa plan` prints it, its key, or a path from ~/ or /.',
      });
    }
  }

  #forces(identity: Identity): boolean {
    if (this.#options.force === true || this.forced.has(identity)) return true;
    return [...this.#targets.values()].some((covers) => covers(identity));
  }
}
