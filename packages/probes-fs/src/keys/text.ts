// From a file's bytes to its keys, and back.
import { isUtf8 } from 'node:buffer';
import { type Dict, NiwaError, type Value } from '@niwa/model';
import type { Path } from '../shared/address.ts';
import { Malformed, refuseUtf16 } from '../shared/sharing.ts';
import { aboveBlocks, changedBlock } from './blocks.ts';
import type { Format, Sheet } from './format.ts';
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

export interface Keys extends Pick<Sheet, 'value' | 'spellings'> {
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
  const parser = await format.load();
  let text: string;
  let sheet: Sheet;
  try {
    text = decode(bytes, file);
    sheet = await parser.parse(text);
  } catch (error) {
    throw error instanceof Malformed ? error.in(file) : error;
  }

  const says = async (edited: string, wanted: Dict): Promise<boolean> => {
    try {
      return sameMeaning((await parser.parse(edited)).value, wanted);
    } catch (error) {
      if (error instanceof Malformed) return false;
      throw error;
    }
  };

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
    async with(settings, { spare = [], spellings = new Map(), original } = {}) {
      const spareIds = new Set(spare.map(pathId));
      const isSpare = (path: Path): boolean =>
        spareIds.has(pathId(path)) || !!sheet.isImplicit?.(path);
      const wanted = withSettings(sheet.value, settings, isSpare);
      if (sameMeaning(sheet.value, wanted)) return bytes;
      const splices = sheet.splices(wanted, spellings);
      const ways = original === undefined ? [] : await restored(original, settings);
      for (const edited of [...ways, spliced(text, aboveBlocks(text, splices))]) {
        if (changedBlock(text, edited) === undefined && (await says(edited, wanted)))
          return (
            (bytes.startsWith(BOM) ? BOM : '') +
            Buffer.from(edited.replace(/^\r?\n/, '')).toString('latin1')
          );
      }
      const block = changedBlock(text, spliced(text, splices));
      if (block !== undefined)
        throw new NiwaError('machine', {
          message: `a key of ${file} would have to change inside the block "${block}", so the file was left as it is`,
          remedy: "Say it in that block's content, or move its table out of the block.",
        });
      throw new NiwaError('machine', {
        message: `niwa found no edit to ${file} that changes these keys and no others, and left it as it is`,
        remedy: 'Make the change by hand. In YAML, look for an anchor that other keys refer to.',
      });
    },
  };
}
