import { type Identity, NiwaError, type Provider } from '@niwa/model';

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

/** The providers of a run, by kind. */
export class Kinds {
  readonly #providers: Map<string, Provider>;
  readonly #given: ReadonlySet<string>;

  constructor(providers: readonly Provider[]) {
    this.#providers = new Map(providers.map((provider) => [provider.kind, provider]));
    this.#given = new Set(this.#providers.keys());
  }

  /** Adds a kind of the config's own, in place of the same one from an earlier pass. */
  define(provider: Provider): void {
    if (this.#given.has(provider.kind)) {
      throw new NiwaError('config', {
        message: `"${provider.kind}" is one of niwa's own kinds`,
        mark: provider.kind,
      });
    }
    this.#providers.set(provider.kind, provider);
  }

  get all(): Provider[] {
    return [...this.#providers.values()];
  }

  find(kind: string): Provider | undefined {
    return this.#providers.get(kind);
  }

  get(kind: string): Provider {
    const provider = this.find(kind);
    if (provider) return provider;
    throw new NiwaError('config', { message: `no provider manages the kind "${kind}"` });
  }

  normalKey(kind: string, key: string): string {
    return this.find(kind)?.normalise?.(key) ?? key;
  }

  /** The one spelling of an identity. One of an unknown kind stays as it is. */
  normalise(identity: Identity): Identity {
    const { kind, key } = parseIdentity(identity);
    return formatIdentity(kind, this.normalKey(kind, key));
  }
}
