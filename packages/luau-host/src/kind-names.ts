import { refuse } from '@niwa/kind';

function clash(name: string): never {
  return refuse({
    message: `"${name}" is a kind that this config defines, and one of niwa's that it uses`,
    remedy: "Give yours another name, or use only niwa's.",
    mark: name,
  });
}

/**
 * Whose each kind is, in one pass. A config may define a kind that niwa came to have later, and so
 * goes on working, but it cannot have both.
 */
export class KindNames {
  readonly #own = new Set<string>();
  readonly #builtIn = new Set<string>();

  define(name: string): void {
    if (this.#own.has(name)) refuse({ message: `the kind "${name}" is defined twice`, mark: name });
    if (this.#builtIn.has(name)) clash(name);
    this.#own.add(name);
  }

  useBuiltIn(name: string): void {
    if (this.#own.has(name)) clash(name);
    this.#builtIn.add(name);
  }
}
