import { type Identity, type Kind, NiwaError } from '@niwa/model';

export function formatIdentity(kind: string, key: string): Identity {
  return key === '' ? kind : `${kind}:${key}`;
}

/** Splits at the first colon: a key may hold more of them. */
export function parseIdentity(identity: Identity): { kind: string; key: string } {
  const colon = identity.indexOf(':');
  return colon < 0
    ? { kind: identity, key: '' }
    : { kind: identity.slice(0, colon), key: identity.slice(colon + 1) };
}

/** The kinds of a run, by name. */
export class Kinds {
  readonly #byName: Map<string, Kind>;

  constructor(kinds: readonly Kind[]) {
    this.#byName = new Map(kinds.map((kind) => [kind.name, kind]));
  }

  /** Adds a kind of the config's own, in place of its namesake: the same one from an earlier pass, or one of niwa's. */
  define(kind: Kind): void {
    if (this.find(kind.name)?.reserved) {
      throw new NiwaError('config', {
        message: `"${kind.name}" is one of niwa's own kinds`,
        mark: kind.name,
      });
    }
    this.#byName.set(kind.name, kind);
  }

  get all(): Kind[] {
    return [...this.#byName.values()];
  }

  find(name: string): Kind | undefined {
    return this.#byName.get(name);
  }

  get(name: string): Kind {
    const kind = this.find(name);
    if (kind) return kind;
    throw new NiwaError('config', { message: `no provider manages the kind "${name}"` });
  }

  normalKey(kind: string, key: string): string {
    return this.find(kind)?.identity?.normalise?.(key) ?? key;
  }

  /** The one spelling of an identity. One of an unknown kind stays as it is. */
  normalise(identity: Identity): Identity {
    const { kind, key } = parseIdentity(identity);
    return formatIdentity(kind, this.normalKey(kind, key));
  }
}
