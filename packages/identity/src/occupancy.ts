import type { Place } from '@niwa/model';

function* above(at: string): Generator<string> {
  for (let end = at.lastIndexOf('/'); end > 0; end = at.lastIndexOf('/', end - 1)) {
    yield at.slice(0, end);
  }
}

const ownsContents = ({ contents }: Place): boolean => contents === 'owned' || contents === 'parts';

/** Who has which place. Each question costs the depth of the place, not the number of them. */
export class Occupancy<Owner> {
  readonly #taken = new Map<string, { owner: Owner; place: Place }>();
  /** For each place with something below it, one owner down there. */
  readonly #below = new Map<string, Owner>();
  /** For each thing that is had in parts, the owner of one. */
  readonly #parts = new Map<string, Owner>();

  /** An owner who could not share the machine with one of this place. */
  rivalAt(place: Place): Owner | undefined {
    return (
      this.#over(place, ownsContents) ??
      (ownsContents(place) ? this.#below.get(place.at) : undefined)
    );
  }

  /** Takes a place, and returns its rival. */
  take(place: Place, owner: Owner): Owner | undefined {
    const rival = this.rivalAt(place);
    if (!this.#taken.has(place.at)) this.#taken.set(place.at, { owner, place });
    if (place.whole !== undefined) this.#parts.set(place.whole, owner);
    for (const at of above(place.at)) {
      if (this.#below.has(at)) break;
      this.#below.set(at, owner);
    }
    return rival;
  }

  /** The owner who takes over from whatever had this place before. */
  successorAt(place: Place): Owner | undefined {
    return (
      this.#over(place, ({ contents }) => contents !== undefined) ??
      (place.contents === 'parts' ? this.#below : this.#parts).get(place.at)
    );
  }

  #over(place: Place, reaches: (place: Place) => boolean): Owner | undefined {
    const same = this.#taken.get(place.at);
    if (same) return same.owner;
    for (const at of above(place.at)) {
      const taken = this.#taken.get(at);
      if (taken && reaches(taken.place)) return taken.owner;
    }
    return undefined;
  }
}
