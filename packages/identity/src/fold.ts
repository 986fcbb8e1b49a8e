import {
  type Declaration,
  type Diagnostic,
  equivalent,
  type Identity,
  isDict,
  LIMITS,
  NiwaError,
  type Resource,
  thousands,
} from '@niwa/model';
import { formatIdentity, type Kinds } from './identity.ts';
import { Occupancy } from './occupancy.ts';

interface Folded extends Resource {
  readonly declarations: Declaration[];
  winner: Declaration;
}

export function outranks(a: Declaration, b: Declaration): boolean {
  return a.unit?.host === true && b.unit?.host !== true;
}

/** Two declarations that make the same thing true, as one that asks for all that either does. */
function merge(first: Declaration, second: Declaration): Declaration {
  return {
    ...first,
    spec:
      isDict(first.spec) && isDict(second.spec) ? { ...second.spec, ...first.spec } : first.spec,
    optional: first.optional === true && second.optional === true,
  };
}

/** Gathers a pass's declarations into resources, and notes where they contradict each other. */
export class Fold {
  readonly resources = new Map<Identity, Folded>();
  readonly conflicts: Diagnostic[] = [];
  readonly occupancy = new Occupancy<Resource>();
  readonly #kinds: Kinds;
  readonly #inOrder: Resource[] = [];
  #count = 0;

  constructor(kinds: Kinds) {
    this.#kinds = kinds;
  }

  /** The resource that comes back is live: a later declaration may change its winner. */
  add(written: Declaration): Resource {
    if (++this.#count > LIMITS.resources) {
      throw new NiwaError('config', {
        message: `the config declares more than ${thousands(LIMITS.resources)} resources, which is the limit`,
        remedy: 'Look for a loop that does not end, or link a large folder instead of copying it.',
        location: written.location,
      });
    }
    const key = this.#kinds.normalKey(written.kind, written.key);
    const declaration = key === written.key ? written : { ...written, key };
    const identity = formatIdentity(declaration.kind, declaration.key);
    const known = this.resources.get(identity);
    return known ? this.#join(known, declaration) : this.#start(identity, declaration);
  }

  /** The resources that came after the first `count`. */
  since(count: number): Resource[] {
    return this.#inOrder.slice(count);
  }

  #start(identity: Identity, declaration: Declaration): Resource {
    const resource = { identity, declarations: [declaration], winner: declaration };
    this.resources.set(identity, resource);
    this.#inOrder.push(resource);

    const place = this.#kinds
      .get(declaration.kind)
      .identity?.occupies?.(declaration.key, declaration);
    const rival = place && this.occupancy.take(place, resource);
    if (rival && !place.aliased) {
      this.conflicts.push({
        message: `${identity} conflicts with ${rival.identity}: they need the same place on a Mac`,
        remedy: 'Keep one of the two.',
        location: declaration.location,
        related: rival.winner.location,
      });
    }
    return resource;
  }

  #join(resource: Folded, declaration: Declaration): Resource {
    const kind = this.#kinds.get(declaration.kind);
    const { winner } = resource;
    const peer = outranks(winner, declaration)
      ? resource.declarations.find((other) => !outranks(other, declaration))
      : winner;
    resource.declarations.push(declaration);

    if (outranks(declaration, winner)) {
      resource.winner = declaration;
    } else if (peer && !equivalent(kind, declaration.key, peer, declaration)) {
      this.conflicts.push({
        message: `${resource.identity} is declared twice, and the two conflict`,
        remedy: declaration.unit?.host
          ? 'Keep one of the two.'
          : 'Keep one of the two, or move one to a host file to override the other there.',
        location: declaration.location,
        related: peer.location,
      });
    } else if (peer === winner) {
      resource.winner = merge(winner, declaration);
    }
    return resource;
  }
}
