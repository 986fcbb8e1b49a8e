import type { Declaration, Place } from '@niwa/model';
import type { Kinds } from './identity.ts';
import { Occupancy } from './occupancy.ts';

/** Finds the declaration, of any kind, that has a place. The index is built at the first question. */
export function occupantsOf(
  kinds: Kinds,
  declarations: readonly Declaration[],
): (place: Place) => Declaration | undefined {
  let occupancy: Occupancy<Declaration> | undefined;
  const indexed = (): Occupancy<Declaration> => {
    const index = new Occupancy<Declaration>();
    for (const declaration of declarations) {
      const place = kinds.get(declaration.kind).identity?.occupies?.(declaration.key, declaration);
      if (place) index.take(place, declaration);
    }
    return index;
  };
  return (place) => {
    occupancy ??= indexed();
    return occupancy.occupantAt(place);
  };
}
