import type { Place } from '@niwa/model';

/** A place that someone has, or that lies above one. */
interface Spot<Owner> {
  above: Spot<Owner> | undefined;
  owner: Owner | undefined;
  contents: Place['contents'];
  inode?: Place['inode'];
  /** One owner further down. */
  below: Owner | undefined;
}

const isOwned = (contents: Place['contents']): boolean =>
  contents === 'owned' || contents === 'parts';

/** Who has which place. Each question costs the depth of the place, not the number of them. */
export class Occupancy<Owner> {
  readonly #spots = new Map<string, Spot<Owner>>();
  /** For each thing that is had in parts, the owner of one. */
  readonly #parts = new Map<string, Owner>();

  /** An owner who could not share the machine with one of this place. */
  rivalAt(place: Place): Owner | undefined {
    return rivalAt(this.#spotAt(place.at), place);
  }

  /** Takes a place, and returns its rival. */
  take(place: Place, owner: Owner): Owner | undefined {
    const spot = this.#spotAt(place.at);
    const rival = rivalAt(spot, place);
    if (spot.owner === undefined) {
      spot.owner = owner;
      spot.contents = place.contents;
      spot.inode = place.inode;
    }
    if (place.whole !== undefined) this.#parts.set(place.whole, owner);
    for (let up = spot.above; up && up.below === undefined; up = up.above) up.below = owner;
    return rival;
  }

  /** Whoever has exactly this place, or has a part of it. */
  occupantAt({ at }: Place): Owner | undefined {
    return this.#spots.get(at)?.owner ?? this.#parts.get(at);
  }

  /** The owner who takes over from whatever had this place before. */
  successorAt(place: Place): Owner | undefined {
    const spot = this.#spotAt(place.at);
    if (isApart(spot, place)) return undefined;
    return (
      ownerOver(spot, (contents) => contents !== undefined) ??
      (place.contents === 'parts' ? spot.below : this.#parts.get(place.at))
    );
  }

  #spotAt(at: string): Spot<Owner> {
    const known = this.#spots.get(at);
    if (known) return known;
    const spot = this.#add(at);
    let last = spot;
    for (let end = at.lastIndexOf('/'); end > 0; end = at.lastIndexOf('/', end - 1)) {
      last.above = this.#spots.get(at.slice(0, end));
      if (last.above) break;
      last.above = this.#add(at.slice(0, end));
      last = last.above;
    }
    return spot;
  }

  #add(at: string): Spot<Owner> {
    const spot = { above: undefined, owner: undefined, contents: undefined, below: undefined };
    this.#spots.set(at, spot);
    return spot;
  }
}

/** Whether two paths that a Mac would take for one, such as `Foo` and `foo`, are two files on this disk. */
function isApart<Owner>(spot: Spot<Owner>, { inode }: Place): boolean {
  try {
    const own = spot.inode && inode?.();
    return own !== undefined && own !== spot.inode?.();
  } catch {
    // What cannot be looked at is for the plan to report.
    return false;
  }
}

function rivalAt<Owner>(spot: Spot<Owner>, { contents }: Place): Owner | undefined {
  return ownerOver(spot, isOwned) ?? (isOwned(contents) ? spot.below : undefined);
}

/** Its own owner, or the nearest above whose contents reach down to it. */
function ownerOver<Owner>(spot: Spot<Owner>, reach: typeof isOwned): Owner | undefined {
  if (spot.owner !== undefined) return spot.owner;
  for (let up = spot.above; up; up = up.above) if (reach(up.contents)) return up.owner;
  return undefined;
}
