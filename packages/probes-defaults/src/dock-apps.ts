import { type Dict, field, isList, textField, type Value } from '@niwa/model';
import type { Address } from './address.ts';
import { DOCK } from './domain.ts';

export const APPS_KEY = 'persistent-apps';
const SPACERS: readonly string[] = ['spacer', 'small-spacer'];

/** Safari is shown in /Applications, but the Dock records where it really lives. */
const CRYPTEX = '/System/Volumes/Preboot/Cryptexes/App/System';

export function holdsTiles({ domain, path: [name, inner] }: Address): boolean {
  const isTileList = name === APPS_KEY || name === 'persistent-others';
  return isTileList && inner === undefined && domain.toLowerCase() === DOCK;
}

export function isApp(text: string): boolean {
  return /^~?\/[^\0]+$/.test(text) || SPACERS.includes(text);
}

/** The least that the Dock needs; it fills in the rest. `app` is a path or a spacer's name. */
export function tileFor(app: string): Dict {
  if (SPACERS.includes(app)) return { 'tile-data': {}, 'tile-type': `${app}-tile` };
  return {
    'tile-data': { 'file-data': { _CFURLString: app, _CFURLStringType: 0 } },
    'tile-type': 'file-tile',
  };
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
  return path.replace(CRYPTEX, '').replace(/\/$/, '').normalize('NFC');
}

export function appsOf(tiles: Value | undefined): string[] | undefined {
  return isList(tiles) ? tiles.map(appOf) : undefined;
}
