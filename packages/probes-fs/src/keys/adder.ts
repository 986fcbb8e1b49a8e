import { resolve } from 'node:path';
import { readSystemFile } from '@niwa/files';
import { formatIdentity } from '@niwa/identity';
import type { AddEdit, Adder, Declared, Surroundings } from '@niwa/kind';
import {
  type Claim,
  groupBy,
  holdsCredential,
  type Machine,
  NiwaError,
  type Rewrite,
} from '@niwa/model';
import { wasRendered } from '../entries/secret-marks.ts';
import {
  type Address,
  addressOf,
  fileOf,
  keyOf,
  type Path,
  pathIn,
  sharedFile,
} from '../shared/address.ts';
import { isBlockId } from '../shared/line-layout.ts';
import { lineupOf } from '../shared/lineup.ts';
import { refuseOwnFiles } from '../shared/sharing.ts';
import { lineFollowing } from './follow.ts';
import type { Format } from './format.ts';
import { secrecyOf, secretKeysIn } from './secrecy.ts';
import { spec, specFor } from './spec.ts';
import { type Keys, readKeys } from './text.ts';
import { KeyRewrites, type SaidKey } from './to-source.ts';
import { pathId, startsWith, valueAt } from './values.ts';

const EDITOR_SETTINGS = [
  ...['Library/Application Support', '.config'].flatMap((folder) =>
    ['Code', 'Cursor', 'VSCodium'].map((editor) => `~/${folder}/${editor}/User/settings.json`),
  ),
  '~/.config/zed/settings.json',
];

const overlap = (a: Path, b: Path): boolean => startsWith(a, b) || startsWith(b, a);

function cannotAdd(message: string, remedy?: string): never {
  throw new NiwaError('usage', { message, remedy });
}

async function open(
  machine: Machine,
  formats: readonly Format[],
  file: string,
): Promise<[Format, Keys]> {
  const text = sharedFile.safeParse(file).success ? readSystemFile(machine, file) : undefined;
  if (text === undefined) cannotAdd(`${file} does not exist`);
  refuseOwnFiles(machine, file);
  const format =
    formats.find(({ names }) => names.test(file)) ??
    cannotAdd(
      `the name of ${file} does not say what format it has`,
      `Write its line yourself, with one of ${formats.map(({ kind }) => `niwa.${kind}`).join(', ')}.`,
    );
  return [format, await readKeys(format, text, file)];
}

/** A key as it is typed: a name at the top, or the names on the way to it, with dots or as a JSON Pointer. */
function pathOf(format: Format, { value }: Keys, file: string, typed: string): Path {
  const readings = [
    [format.fold?.(typed) ?? typed],
    typed.startsWith('/') ? pathIn(typed) : typed.split('.'),
  ];
  return (
    readings.find((path) => valueAt(value, path) !== undefined) ??
    cannotAdd(
      `${file} has no key "${typed}"`,
      'Name a key inside a table as "table.key", or as "/table/key".',
    )
  );
}

/** The keys that each statement gets, in the file's order: those of one table, up to the next block. */
function statementsFor(keys: Keys, paths: readonly Path[]): Path[][] {
  const positionsOf = (path: Path): number[] =>
    path.map((name, depth) => keys.layout(path.slice(0, depth))(name) ?? Number.MAX_SAFE_INTEGER);
  const located = paths.map((path) => ({ path, positions: positionsOf(path) }));
  located.sort(
    (a, b) => a.positions.map((at, depth) => at - (b.positions[depth] ?? at)).find(Boolean) ?? 0,
  );
  const blocks = (keys.lines?.members() ?? []).flatMap(({ id }) =>
    isBlockId(id) ? positionsOf([id]) : [],
  );
  const groups = groupBy(located, ({ path, positions: [top = 0] }) =>
    pathId([...path.slice(0, -1), String(blocks.findIndex((block) => block > top))]),
  );
  return Array.from(groups.values(), (group) => group.map(({ path }) => path));
}

/** `niwa add keys PATH [KEY…]` */
export function keysAdder({ machine, scan }: Surroundings, formats: readonly Format[]): Adder {
  /** The keys at these paths, which are all in one table. */
  function rewriteOf(
    format: Format,
    keys: Keys,
    table: Address,
    paths: readonly Path[],
    { winners, acknowledged }: Declared,
  ): Rewrite {
    const { file } = table;
    if (wasRendered(machine, file, { acknowledged }))
      cannotAdd(
        `niwa wrote a secret into ${file}, so its keys must not enter the repo`,
        'Write their line yourself, with niwa.secret for that value.',
      );
    const secretKeys = secretKeysIn([
      ...acknowledged,
      ...winners.map((each) => [formatIdentity(each.kind, each.key), each] as const),
    ]);
    const { isCopy, wasSecret } = secrecyOf({ machine, scan }, file, keys.value, secretKeys);
    const isSecretAt = (path: Path): boolean =>
      wasSecret(path) || secretKeys.some((each) => each.file === file && overlap(path, each.path));
    const declared = winners
      .filter(({ kind }) => kind === format.kind)
      .map((winner) => ({ ...winner, ...addressOf(winner.key) }))
      .filter((each) => each.file === file);
    const notes: string[] = [];
    const fresh = new Map<string, Claim>();
    const known = new Map<string, Claim>();
    const said: SaidKey[] = [];
    for (const path of paths) {
      const value = valueAt(keys.value, path) ?? '';
      const rival = declared.find((each) => overlap(path, each.path));
      const name = keys.spellings?.get(path[0] ?? '') ?? path.at(-1) ?? '';
      const lost = keys.inexpressible?.find((each) => overlap(path, each.path));
      keys.vet(path, value);
      if (rival) known.set(rival.key, rival);
      else if (isCopy(path) || path.some((part) => scan.words(part)))
        notes.push('A key was passed over: its name has a secret in it.');
      else if (isCopy(value) || isSecretAt(path))
        notes.push(`${name} was passed over: it holds a secret, which must not enter the repo.`);
      else if (holdsCredential(scan, path.join('.'), value))
        notes.push(`${name} was passed over: it looks like a credential.`);
      else if (lost) notes.push(`${name} was passed over: ${lost.why}.`);
      else {
        said.push([name, value]);
        fresh.set(keyOf({ file, path }), { spec: specFor(format, value) });
      }
    }
    if (fresh.size + known.size === 0) cannotAdd(`${file} holds no keys to add`, notes[0]);
    const neighbours = winners.filter((winner) => lineupOf(winner) && fileOf(winner.key) === file);
    const specs = new Map(declared.map((each) => [each.key, spec.safeParse(each.spec).data]));
    const rewrites = new KeyRewrites(format, file, keys, lineupOf(neighbours[0]), (key) =>
      specs.get(key),
    );
    const [first = ''] = fresh.keys();
    return {
      ...rewrites.setting(table.path, addressOf(first).path.at(-1) ?? '', said),
      near: neighbours.find(({ unit }) => !unit?.host)?.location ?? lineFollowing(machine, file),
      declares: fresh.size > 0 ? fresh : known,
      notes,
    };
  }

  return {
    word: 'keys',
    wellKnown: { dev: EDITOR_SETTINGS },
    async edits([name = '', ...typed]): Promise<AddEdit[]> {
      const file = machine.abbreviate(name.startsWith('~') ? name : resolve(name));
      const [format, keys] = await open(machine, formats, file);
      const paths =
        typed.length > 0
          ? typed.map((each) => pathOf(format, keys, file, each))
          : Object.keys(keys.value).map((each) => [each]);
      if (paths.length === 0) cannotAdd(`${file} holds no keys to add`);
      return statementsFor(keys, paths).map((siblings) => ({
        name,
        kind: format.kind,
        rewrite: (declared) =>
          rewriteOf(
            format,
            keys,
            { file, path: siblings[0]?.slice(0, -1) ?? [] },
            siblings,
            declared,
          ),
      }));
    },
  };
}
