// From a file's bytes to its keys, and back.
import { isUtf8 } from 'node:buffer';
import { type Dict, groupBy, NiwaError, thousands, type Value } from '@niwa/model';
import type { Path } from '../shared/address.ts';
import { type FileLayout, type Lineup, type Member, withFloors } from '../shared/lineup.ts';
import type { MemberPair } from '../shared/placement-spec.ts';
import { Malformed, refuseUtf16 } from '../shared/sharing.ts';
import { aboveBlocks, changedBlock } from './blocks.ts';
import type { Arrangement, Format, Sheet } from './format.ts';
import { arranged, keepingOrder, layoutOf, membersIn, ordersClash, reorderings } from './order.ts';
import { lineAt, spliced } from './splices.ts';
import {
  isNull,
  isTable,
  pathId,
  type Setting,
  sameMeaning,
  startsWith,
  valueAt,
  withSettings,
} from './values.ts';

const BOM = '\xef\xbb\xbf';

export interface Keys
  extends Pick<Sheet, 'value' | 'spellings' | 'bareNames' | 'inexpressible' | 'lines'> {
  readonly layout: FileLayout;
  /** The members of a table, from top to bottom. */
  membersOf(table: Path): Member[] | undefined;
  /** Throws unless the key at this path can be told, and given `wanted`. */
  vet(path: Path, wanted: Value | undefined): void;
  /** The bytes with these keys set. */
  with(settings: readonly Setting[], how?: How): Promise<string>;
}

interface How {
  /** Of these tables, those that are left empty go. */
  readonly spare?: readonly Path[];
  readonly spellings?: ReadonlyMap<string, string>;
  /** The bytes from when these keys last had these values. Their lines are taken from it, if they can be. */
  readonly original?: string;
  /** The order of the lines that declare the keys. An undo has none, and goes by `original`. */
  readonly lineup?: Lineup;
  /** Each `own` member moves: below the other by a lineup, and otherwise above it. */
  readonly moves?: readonly MemberPair[];
}

interface Parsed {
  readonly text: string;
  readonly sheet: Sheet;
}

function decode(bytes: string, file: string): string {
  refuseUtf16(bytes, file);
  const asBytes = (text: string): Buffer => Buffer.from(text, 'latin1');
  if (!isUtf8(asBytes(bytes)))
    throw new Malformed(
      'it is not UTF-8',
      bytes.split('\n').findIndex((line) => !isUtf8(asBytes(line))) + 1,
    );
  const text = (/\r?\n/.exec(bytes)?.[0] ?? '\n') + new TextDecoder().decode(asBytes(bytes));
  const bareReturn = text.search(/\r(?!\n)/);
  if (bareReturn >= 0) throw new Malformed('it ends in a CR with no LF', lineAt(text, bareReturn));
  const reserved = text.search(/\$niwa["']?\s*[:=.\]]/);
  if (reserved >= 0)
    throw new Malformed('niwa keeps the name "$niwa" for itself', lineAt(text, reserved));
  return text;
}

function refuseTooLong({ mostEntries, syntax }: Format, bytes: string, file: string): void {
  if (mostEntries === undefined || bytes.split(/[\n,]/, mostEntries + 2).length <= mostEntries + 1)
    return;
  throw new NiwaError('machine', {
    message: `${file} has more than ${thousands(mostEntries)} lines and commas, which is the limit for ${syntax.title}`,
    remedy: 'Declare the file whole, or a block in it.',
  });
}

function refuseNonTable(root: Dict, path: Path, file: string): void {
  const above = path.map((_, depth) => path.slice(0, depth));
  const other = above.find((each) => {
    const value = valueAt(root, each);
    return value !== undefined && !isTable(value) && !isNull(value);
  });
  if (!other) return;
  throw new NiwaError('machine', {
    message: `${other.join(' › ')} in ${file} is not a table, so it has no keys`,
    remedy: 'Declare that value whole.',
  });
}

/** `bytes` has a byte to a character. Throws, with the line and the cause, if they do not parse. */
export async function readKeys(format: Format, bytes: string, file: string): Promise<Keys> {
  refuseTooLong(format, bytes, file);
  const parser = await format.load();
  let text: string;
  let sheet: Sheet;
  try {
    text = decode(bytes, file);
    sheet = await parser.parse(text);
  } catch (error) {
    throw error instanceof Malformed ? error.in(file) : error;
  }

  const layout = sheet.lines?.layout ?? layoutOf(sheet.value);

  /** An edited text, parsed, if it says what is wanted and has every block as it was. */
  async function proved(edited: string, wanted: Dict): Promise<Parsed | undefined> {
    if (changedBlock(text, edited) !== undefined) return undefined;
    try {
      const parsed = await parser.parse(edited);
      return sameMeaning(parsed.value, wanted) ? { text: edited, sheet: parsed } : undefined;
    } catch (error) {
      if (error instanceof Malformed) return undefined;
      throw error;
    }
  }

  /** Edits add at the end of a table. Its entries are then exchanged, a level at a time, where they can be. */
  async function reordered(edited: Parsed, wanted: Dict): Promise<Parsed> {
    let best = edited;
    const tables = best.sheet.reorder ? reorderings(best.sheet.value, wanted) : [];
    for (const level of groupBy(tables, ({ table }) => table.length).values()) {
      const splices = level.flatMap((each) => best.sheet.reorder?.(each) ?? []);
      if (splices.length > 0) best = (await proved(spliced(best.text, splices), wanted)) ?? best;
    }
    return best;
  }

  async function arrangementFor(
    { lineup, original, moves = [] }: How,
    wanted: Dict,
  ): Promise<Arrangement> {
    const moving = new Set(moves.map(({ table, own }) => pathId([...table, own])));
    const then = original === undefined ? undefined : await keysIfReadable(format, original, file);
    const pairsIn = (table: Path): Member[] | undefined => {
      const inside = moves.filter((move) => startsWith(move.table, table));
      const here = inside.filter((move) => move.table.length === table.length);
      const ids = new Set([...here.map(({ own }) => own), ...here.map(({ other }) => other)]);
      return inside.length > 0 ? Array.from(ids, (id) => ({ id })) : undefined;
    };
    const isUnordered = (root: Dict, path: Path): boolean =>
      !!format.isUnordered?.(valueAt(root, path) ?? '');
    return {
      membersOf: (table) =>
        (
          lineup?.tables.get(pathId(table))?.members ??
          then?.membersOf(table) ??
          pairsIn(table)
        )?.filter(({ id }) => !isUnordered(wanted, [...table, id])),
      // A key that had no order, and gains one with its new value, is placed as a new key is.
      moves: (table, id) =>
        moving.has(pathId([...table, id])) || isUnordered(sheet.value, [...table, id]),
    };
  }

  /** Whether the values that were set have their order, and no member that came or moved lies too high. */
  function isInOrder(
    { sheet: edited }: Parsed,
    settings: readonly Setting[],
    arrangement: Arrangement,
  ): boolean {
    if (settings.some(({ path, value }) => ordersClash(format, value, valueAt(edited.value, path))))
      return false;
    const now = edited.lines?.layout ?? layoutOf(edited.value);
    const tables = settings.flatMap(({ path }) => path.map((_, depth) => path.slice(0, depth)));
    return [...new Map(tables.map((table) => [pathId(table), table])).values()].every((table) => {
      const [before, after] = [layout(table), now(table)];
      return [...withFloors(arrangement.membersOf(table) ?? [], after)].every(
        ([{ id }, { position }]) =>
          (before(id) !== undefined && !arrangement.moves(table, id)) ||
          (after(id) ?? position) >= position,
      );
    });
  }

  /** The ways to give the keys the lines that they have in `original`. */
  async function restored(original: string, settings: readonly Setting[]): Promise<string[]> {
    const { restorations } = await import('./restore.ts');
    try {
      const present = settings.map(({ path }) => ({ path, value: valueAt(sheet.value, path) }));
      const then = await readKeys(format, original, file);
      const written = await then.with(present, { spellings: sheet.spellings });
      return restorations(decode(original, file), decode(written, file), text);
    } catch (error) {
      if (error instanceof NiwaError) return [];
      throw error;
    }
  }

  return {
    value: sheet.value,
    spellings: sheet.spellings,
    bareNames: sheet.bareNames,
    inexpressible: sheet.inexpressible,
    lines: sheet.lines,
    layout,
    membersOf: (table) => sheet.lines?.members() ?? membersIn(format, valueAt(sheet.value, table)),
    vet(path, wanted) {
      if (wanted !== undefined) refuseNonTable(sheet.value, path, file);
      const twice = sheet.duplicates.find(
        (each) => startsWith(path, each.path) || startsWith(each.path, path),
      );
      if (twice)
        throw new Malformed(
          `"${twice.path.at(-1)}" is there a second time`,
          lineAt(text, twice.at),
        ).in(file);
    },
    async with(settings, how = {}) {
      const { spare = [], spellings = new Map(), original, moves = [] } = how;
      const spareIds = new Set(spare.map(pathId));
      const isSpare = (path: Path): boolean =>
        spareIds.has(pathId(path)) || !!sheet.isImplicit?.(path);
      const inPlace = settings.map(({ path, value }) => ({
        path,
        value: value && keepingOrder(format, value, valueAt(sheet.value, path)),
      }));
      const set = withSettings(sheet.value, inPlace, isSpare);
      const arrangement = await arrangementFor(how, set);
      const wanted = sheet.lines ? set : arranged(set, sheet.value, arrangement);
      const isSame = moves.length === 0 && sameMeaning(sheet.value, wanted);
      if (isSame && isInOrder({ text, sheet }, settings, arrangement)) return bytes;
      const splices = sheet.splices(wanted, spellings, arrangement);
      const ways =
        original === undefined || moves.length > 0 ? [] : await restored(original, settings);
      for (const way of [...ways, spliced(text, aboveBlocks(text, splices))]) {
        const parsed = await proved(way, wanted);
        const edited = parsed && (await reordered(parsed, wanted));
        if (edited && isInOrder(edited, settings, arrangement))
          return (
            (bytes.startsWith(BOM) ? BOM : '') +
            Buffer.from(edited.text.replace(/^\r?\n/, '')).toString('latin1')
          );
      }
      const block = changedBlock(text, spliced(text, splices));
      if (block !== undefined)
        throw new NiwaError('machine', {
          message: `a key of ${file} would have to change inside the block "${block}", so the file was left as it is`,
          remedy: "Say it in that block's content, or move its table out of the block.",
        });
      throw new NiwaError('machine', {
        message: `niwa found no edit to ${file} that changes these keys and no others and puts them in order, and left it as it is`,
        remedy:
          'Make the change by hand. In YAML, look for an anchor that other keys refer to, or a key that `<<` brings in.',
      });
    },
  };
}

/** Nothing, if the bytes do not parse. */
export const keysIfReadable = (
  format: Format,
  bytes: string,
  file: string,
): Promise<Keys | undefined> =>
  readKeys(format, bytes, file).catch((error: unknown) => {
    if (error instanceof NiwaError) return undefined;
    throw error;
  });
