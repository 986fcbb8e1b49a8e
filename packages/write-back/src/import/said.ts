import { Fold, formatIdentity } from '@niwa/identity';
import {
  type Condition,
  canCoincide,
  type Declaration,
  equivalent,
  given,
  type Location,
  type Resource,
} from '@niwa/model';
import type { Workspace } from '../workspace.ts';

interface Layer {
  readonly when: Condition;
  readonly fold: Fold;
}

/** What the config and the lines so far declare. Two lines for different machines never contradict. */
export class Said {
  readonly #kinds: Workspace['kinds'];
  readonly #layers = new Map<string, Layer>();

  constructor(kinds: Workspace['kinds'], existing: readonly Resource[]) {
    this.#kinds = kinds;
    for (const { winner } of existing) this.#layer(true).fold.add(winner);
  }

  /** Takes a declaration in, unless it has a rival or is said already wherever it would be. */
  add(declaration: Declaration, when: Condition): { rival?: Location; already: boolean } {
    const key = this.#kinds.normalKey(declaration.kind, declaration.key);
    const identity = formatIdentity(declaration.kind, key);
    const kind = this.#kinds.get(declaration.kind);
    const place = kind.identity?.occupies?.(key, declaration);
    let already = false;
    for (const { fold, when: theirs } of this.#layers.values()) {
      if (!canCoincide(theirs, when)) continue;
      const same = fold.resources.get(identity)?.winner;
      const rival = same
        ? !equivalent(kind, key, same, declaration) && same
        : place && !place.aliased && fold.occupancy.rivalAt(place)?.winner;
      if (rival) return { rival: rival.location, already };
      already ||= same !== undefined && given(when, theirs) === true;
    }
    if (!already) this.#layer(when).fold.add(declaration);
    return { already };
  }

  #layer(when: Condition): Layer {
    const key = JSON.stringify(when);
    const layer = this.#layers.get(key) ?? { when, fold: new Fold(this.#kinds) };
    this.#layers.set(key, layer);
    return layer;
  }
}
