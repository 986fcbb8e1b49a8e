import {
  type Finding,
  type Invocation,
  notCarried,
  type Origin,
  parseOptions,
} from '@niwa/kind/importing';
import { type Condition, canCoincide, isList, sameCondition } from '@niwa/model';
import { APPS_KEY, FOLDERS_KEY } from './dock-apps.ts';
import { DOCK } from './domain.ts';
import type { Settings } from './import-settings.ts';

const KEYS = { apps: APPS_KEY, folders: FOLDERS_KEY } as const;
const DOMAIN = { name: DOCK, perHost: false };
const GRAMMAR = {
  values: {
    add: '--add -a',
    remove: '--remove -r',
    section: '--section -s',
    type: '--type -t',
    position: '--position -p',
    view: '--view',
    display: '--display',
    sort: '--sort',
  },
  idle: '--no-restart --verbose -v',
};

type Side = keyof typeof KEYS;

/** One side of the Dock, from the command that emptied it on. */
interface Row {
  readonly side: Side;
  readonly when?: Condition;
  tiles: string[];
  readonly origins: (Origin & Pick<Finding, 'caveat'>)[];
}

const labelOf = (tile: string): string => tile.replace(/^.*\/|\.app$/gs, '');

/** What a script's dockutil commands come to. A line says a whole side, so the script must empty that first. */
export class Dock {
  #rows: Row[] = [];

  note({ args, origin, path }: Invocation, settings: Settings): void {
    const { options, words } = parseOptions(args, GRAMMAR);
    const { add, remove, section, type, position } = options;
    const isPlain =
      words.every((word) => word === '\0') && (add === undefined) !== (remove === undefined);
    if (!isPlain || args.filter((arg) => /^(--add|--remove)$/.test(arg)).length > 1)
      notCarried('it does more than add or remove one tile of your own Dock');
    if (remove === 'all') {
      for (const side of ['apps', 'folders'] as const)
        this.#start(side, origin, settings).origins.push(origin);
      return;
    }
    if (add === undefined) {
      for (const side of ['apps', 'folders'] as const) {
        const row = this.#row(side, origin, settings);
        const left = row.tiles.filter((tile) => labelOf(tile) !== remove);
        if (left.length === row.tiles.length) continue;
        row.tiles = left;
        row.origins.push(origin);
        return;
      }
      notCarried('it names no tile that the script has added');
    }
    if (/^\w+:/.test(add) || (type && !/^(small-)?spacer$/.test(type)))
      notCarried('niwa has no such tile');
    const tile = type ?? path(add);
    const isApp = section ? section === 'apps' : type !== undefined || tile.endsWith('.app');
    const row = this.#row(isApp ? 'apps' : 'folders', origin, settings);
    const at =
      position === 'beginning'
        ? 1
        : !position || position === 'end'
          ? row.tiles.length + 1
          : Number(position);
    if (!(Number.isInteger(at) && at > 0))
      notCarried(`niwa does not know the position ${position}`);
    if (type || !row.tiles.includes(tile)) row.tiles.splice(at - 1, 0, tile);
    const isStyled = (options.view ?? options.display ?? options.sort) !== undefined;
    row.origins.push({
      ...origin,
      ...(isStyled && { caveat: 'it is carried without its sorting and its look' }),
    });
  }

  findings(): Finding[] {
    return this.#rows.flatMap(({ side, tiles, origins }) =>
      origins.map(
        (origin): Finding => ({
          ...origin,
          topic: 'desktop',
          form: { call: 'dock', args: [], fields: { [side]: tiles } },
        }),
      ),
    );
  }

  #start(side: Side, { when }: Origin, settings: Settings): Row {
    const row = { side, when, tiles: [], origins: [] };
    settings.release(DOMAIN, KEYS[side]);
    this.#rows = [
      ...this.#rows.filter((old) => old.side !== side || !sameCondition(old.when, when)),
      row,
    ];
    return row;
  }

  #row(side: Side, origin: Origin, settings: Settings): Row {
    const { value } = settings.known(DOMAIN, [KEYS[side]]) ?? {};
    if (isList(value) && value.length === 0) return this.#start(side, origin, settings);
    const row =
      this.#rows.findLast((each) => each.side === side && canCoincide(each.when, origin.when)) ??
      notCarried(
        'it changes a Dock that the script has not emptied, and niwa.dock says all of one',
      );
    return sameCondition(row.when, origin.when)
      ? row
      : notCarried('it changes the Dock on only some machines');
  }
}
