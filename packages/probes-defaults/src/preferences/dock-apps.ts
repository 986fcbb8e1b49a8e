import {
  type Dict,
  field,
  isList,
  type Machine,
  sameValue,
  textField,
  type Value,
} from '@niwa/model';
import type { Address } from './address.ts';
import { DOCK } from './domain.ts';

export const APPS_KEY = 'persistent-apps';
export const FOLDERS_KEY = 'persistent-others';
const SPACERS: readonly string[] = ['spacer', 'small-spacer'];

/** Safari in /Applications is a link to here, and the Dock records this place under Preboot. */
const CRYPTEX = '/System/Cryptexes/App/System';
const IN_CRYPTEX = /^\/System(\/Volumes\/Preboot)?\/Cryptexes\/App\/System(?=\/)/;

export function holdsTiles({ domain, path: [name, inner] }: Address): boolean {
  const isTileList = name === APPS_KEY || name === FOLDERS_KEY;
  return isTileList && inner === undefined && domain.toLowerCase() === DOCK;
}

export function isApp(text: string): boolean {
  return /^~?\/[^\0]+$/.test(text) || SPACERS.includes(text);
}

/** The least that the Dock needs; it fills in the rest. `app` is a path or a spacer's name. */
export function tileFor(app: string, list: string = APPS_KEY): Dict {
  if (SPACERS.includes(app)) return { 'tile-data': {}, 'tile-type': `${app}-tile` };
  return {
    'tile-data': { 'file-data': { _CFURLString: app, _CFURLStringType: 0 } },
    'tile-type': list === APPS_KEY ? 'file-tile' : 'directory-tile',
  };
}

/** The tile for an item of `apps` or `folders`, as a config writes one. */
export function tileOfItem(machine: Machine, item: string, list?: string): Dict {
  return tileFor((item.startsWith('~') ? machine.locate(item) : item).replace(/\/+$/, ''), list);
}

/** Whether a config can say a tile of this list. Beside the folders there may be documents and links. */
export function isSayable(tile: Value, list: string): boolean {
  const isDocument = list === FOLDERS_KEY && textField(tile, 'tile-type') === 'file-tile';
  return isApp(appOf(tile)) && !isDocument;
}

/**
 * A folder that has a tile keeps it, and so its sorting and its look. A tile of the link in
 * /Applications would wear an alias's arrow, so it gets the real app's path.
 */
export function tileToWrite(
  { files, locate }: Machine,
  tile: Value,
  present: Value | undefined,
): Value {
  const app = appOf(tile);
  if (sameValue(tile, tileFor(app, FOLDERS_KEY)) && isList(present))
    return present.find((each) => appOf(each) === app) ?? tile;
  return app.startsWith('/') && files.follow(locate(CRYPTEX + app)) ? tileFor(CRYPTEX + app) : tile;
}

function decoded(url: string): string {
  try {
    return decodeURIComponent(url);
  } catch {
    return url;
  }
}

/** The path or the kind of spacer that a tile stands for, which is all of it that matters. */
export function appOf(tile: Value): string {
  const url = textField(field(field(tile, 'tile-data'), 'file-data'), '_CFURLString');
  if (url === undefined) return (textField(tile, 'tile-type') ?? 'unknown').replace(/-tile$/, '');
  const path = url.startsWith('file://') ? decoded(url.replace(/^file:\/\/[^/]*/, '')) : url;
  return path.replace(IN_CRYPTEX, '').replace(/\/$/, '').normalize('NFC');
}

export function appsOf(tiles: Value | undefined): string[] | undefined {
  return isList(tiles) ? tiles.map(appOf) : undefined;
}
