import type { Value } from '@niwa/model';
import { type Address, keyOf, kindOf } from './address.ts';
import { APPS_KEY, FOLDERS_KEY } from './dock-apps.ts';
import { DOCK, FINDER } from './domain.ts';

export const VIEWS = { list: 'Nlsv', icon: 'icnv', column: 'clmv', gallery: 'glyv' } as const;
export const EFFECTS = ['genie', 'scale', 'suck'] as const;

/** A field of `niwa.dock` or `niwa.finder`. */
export interface Sugar {
  readonly call: 'dock' | 'finder';
  readonly field: string;
  /** What the field would say for a stored value, if it can say it. The Dock's tiles have their own way. */
  say?(value: Value): Value | undefined;
}

const flag: Sugar['say'] = (value) =>
  value === true || value === false || value === 0 || value === 1 ? Boolean(value) : undefined;

/** By domain and key. */
export const SUGARS: ReadonlyMap<string, Sugar> = new Map<string, Sugar>([
  [`${DOCK}:autohide`, { call: 'dock', field: 'autohide', say: flag }],
  [
    `${DOCK}:tilesize`,
    { call: 'dock', field: 'tilesize', say: (size) => (Number.isInteger(size) ? size : undefined) },
  ],
  [`${DOCK}:${APPS_KEY}`, { call: 'dock', field: 'apps' }],
  [`${DOCK}:${FOLDERS_KEY}`, { call: 'dock', field: 'folders' }],
  [
    `${DOCK}:mineffect`,
    {
      call: 'dock',
      field: 'minimize_effect',
      say: (value) => EFFECTS.find((each) => each === value),
    },
  ],
  [`${FINDER}:AppleShowAllFiles`, { call: 'finder', field: 'show_hidden', say: flag }],
  [
    `${FINDER}:FXPreferredViewStyle`,
    {
      call: 'finder',
      field: 'default_view',
      say: (value) => Object.entries(VIEWS).find(([, code]) => code === value)?.[0],
    },
  ],
  [`${FINDER}:_FXShowPosixPathInTitle`, { call: 'finder', field: 'path_in_title', say: flag }],
]);

export function sugarOf(address: Address): Sugar | undefined {
  return kindOf(address) === 'defaults' ? SUGARS.get(keyOf(address)) : undefined;
}
