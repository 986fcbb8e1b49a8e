import { type Identity, identicalClaims, type Machine, type Resource } from '@niwa/model';

/** Runs the config that a machine holds, for its resources. Throws if it does not load. */
export type Evaluate = (machine: Machine) => Promise<readonly Resource[]>;

/** No edit could be found that is sure to be right. */
export class NoEdit extends Error {
  /** Of an edit to several resources, those that are known to be at fault, each with its reason. */
  readonly culprits: ReadonlyMap<Identity, string>;

  constructor(message: string, culprits: ReadonlyMap<Identity, string> = new Map()) {
    super(message);
    this.culprits = culprits;
  }
}

export function sameDeclarations(a: Resource | undefined, b: Resource | undefined): boolean {
  if (!a || !b || a.declarations.length !== b.declarations.length) return false;
  return a.declarations.every((each, index) => {
    const other = b.declarations[index];
    return other !== undefined && each.optional === other.optional && identicalClaims(each, other);
  });
}

export type Resources = ReadonlyMap<Identity, Resource>;

export const byIdentity = (resources: readonly Resource[]): Resources =>
  new Map(resources.map((each) => [each.identity, each]));
