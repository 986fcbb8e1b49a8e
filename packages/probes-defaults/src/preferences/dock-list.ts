import {
  below,
  type Declaration,
  isList,
  type Machine,
  type Resolved,
  type Value,
} from '@niwa/model';
import { addressOf, valueAt } from './address.ts';
import { APPS_KEY, appOf, appsOf, holdsTiles, tileOfItem } from './dock-apps.ts';
import { type Spec, valueIn } from './spec.ts';
import type { Store } from './store.ts';

/** A declaration of the Dock's apps or folders. */
export interface DockList extends Declaration<Spec> {
  /** All of them as the config spells them, whether or not this Mac has them. It is never stored. */
  readonly items?: readonly string[];
}

/**
 * A tile for an app that is not there would be a question mark, so a new one waits until the
 * app is. A tile that the Dock already has stays, with its look: its disk may only be away for now.
 */
export async function withInstalledApps(
  machine: Machine,
  store: Store,
  declaration: DockList,
): Promise<Resolved<Spec>> {
  const address = addressOf(declaration);
  const { spec } = declaration;
  const tiles = valueIn(declaration);
  const areApps = address.path[0] === APPS_KEY;
  const applies = holdsTiles(address) && (areApps || declaration.items) && !machine.sandbox;
  if (!applies || machine.platform !== 'darwin' || !isList(tiles)) {
    return { declared: declaration };
  }
  const apps = tiles.map(appOf);
  const missing = apps.filter(
    (app) => app.startsWith('/') && !machine.files.follow(machine.locate(app)),
  );
  const now = missing.length > 0 ? valueAt(await store.read(address.domain), address.path) : [];
  const waiting = missing.filter((app) => !appsOf(now)?.includes(app));
  const value = tiles.filter((tile) => !waiting.includes(appOf(tile)));
  const declared: DockList = { items: apps, ...declaration, spec: { ...spec, value } };
  const lacking = areApps ? 'installed' : 'there';
  const notes = missing.map(
    (app) =>
      `${app} is not ${lacking}, ${waiting.includes(app) ? 'so it gets no tile' : 'but keeps its tile'}`,
  );
  return { declared, notes };
}

/**
 * The list that says what a person has made of the Dock. An item keeps its spelling, and one that
 * never had a tile here keeps its place behind the item above it.
 */
export function pulledItems(
  machine: Machine,
  tiles: readonly Value[],
  declared: DockList | undefined,
): string[] {
  const appOfItem = (item: string): string => appOf(tileOfItem(machine, item));
  const [written = [], shown] = [declared?.items, valueIn(declared)];
  const items = tiles.map(appOf).map((app) => {
    const atHome = below(machine.paths.home, app);
    return written.find((item) => appOfItem(item) === app) ?? (atHome ? `~/${atHome}` : app);
  });
  const hadTile = new Set(isList(shown) ? shown.map(appOf) : []);
  let next = 0;
  for (const item of written) {
    // Spacers repeat, so the search starts behind the item above.
    const at = items.includes(item, next) ? items.indexOf(item, next) : items.indexOf(item);
    if (at >= 0) next = at + 1;
    else if (!hadTile.has(appOfItem(item))) items.splice(next++, 0, item);
  }
  return items;
}
