// From the table of a line to its keys: in the formats that nest, and in git's, which does not.
import { formatIdentity } from '@niwa/identity';
import { refuse, type ScriptTable, toValue, writtenEntries } from '@niwa/kind';
import { apiValueName, isAbsent, isDict, isList, problemOf, type Value } from '@niwa/model';
import { keyOf, type Path } from '../shared/address.ts';
import { LINES } from '../shared/line-layout.ts';
import type { Lineup } from '../shared/lineup.ts';
import { mapNames, unmarkedBare } from './bare-names.ts';
import type { Format } from './format.ts';
import { keyOfEntry } from './git-entries.ts';
import { asGitValue, foldGitName, GIT_NAME, gitMember } from './git-names.ts';
import { keyMember } from './order.ts';
import { isSecret, type Spec } from './spec.ts';
import { inline } from './syntax.ts';
import { literalIn, mapLeaves } from './values.ts';

/** A value as a line says it, as the file would hold it. */
async function held(format: Format, said: Value, name: string): Promise<Value> {
  const unfit = (why: string, remedy?: string): never =>
    refuse({ message: `${name}: ${why}`, remedy, mark: name });
  const parser = await format.load();
  return mapLeaves(said, (leaf) => {
    if (isSecret(leaf)) return leaf;
    if (apiValueName(leaf) === 'empty_object') return {};
    if (typeof leaf === 'number' && Number.isInteger(leaf) && !Number.isSafeInteger(leaf))
      return unfit('Luau rounds a number this large', 'Write it as a string, in niwa.literal.');
    if (isDict(leaf) && !['null', 'literal'].includes(apiValueName(leaf) ?? ''))
      return unfit(`niwa.${apiValueName(leaf)} cannot stand here`);
    try {
      inline(format.syntax, leaf);
      const text = literalIn(leaf);
      return text === undefined ? leaf : parser.literal(text);
    } catch (error) {
      return unfit(problemOf(error).message);
    }
  });
}

function heldByGit(said: Value, name: string): readonly Value[] {
  const items = isList(said) ? said : [said];
  const isFit = (item: Value): boolean =>
    typeof item === 'object' ? isSecret(item) : !String(item).includes('\0');
  if (items.length > 0 && items.every(isFit)) return items;
  return refuse({
    message: `${name}: expected a string, a number, a boolean or a secret, or a list of them`,
    mark: name,
  });
}

export interface KeysLine {
  readonly file: string;
  readonly table: ScriptTable;
  readonly within?: Path;
  readonly follow?: boolean;
}

interface LineKey extends Pick<Spec, 'name' | 'bare'> {
  readonly path: Path;
  /** Nothing, for `niwa.absent`. */
  readonly value: Value | undefined;
}

interface Dialect {
  /** Reads a line's keys, and adds their members to the lineup in the order in which they are written. */
  keysOf(line: KeysLine, lineup: Lineup): Promise<LineKey[]>;
  /** Names the lineups that its keys are in. */
  readonly family: string;
}

export function nestedDialect(format: Format): Dialect {
  return {
    family: format.kind,
    async keysOf({ file, table, within = [] }, lineup) {
      const keys: LineKey[] = [];
      for (const [entry, written] of writtenEntries(table)) {
        const bare = new Set<string>();
        const plain = (said: string): string =>
          format.hasBareNames ? unmarkedBare(said, bare) : said;
        const path = [...within, entry].map(plain);
        const value = isAbsent(written)
          ? undefined
          : await held(format, mapNames(toValue(written, entry, writtenEntries), plain), entry);
        keys.push({ path, value, ...(bare.size > 0 && { bare: [...bare] }) });
        if (value === undefined) continue;
        const identity = formatIdentity(format.kind, keyOf({ file, path }));
        for (const [depth, step] of path.entries()) {
          const [above, inside] = [
            path.slice(0, depth),
            depth < within.length ? { [entry]: value } : value,
          ];
          if (format.isUnordered?.(inside)) lineup.open(above);
          else lineup.add(above, { ...keyMember(step), identity });
        }
      }
      return keys;
    },
  };
}

export function gitDialect({ kind }: Format): Dialect {
  return {
    family: LINES,
    async keysOf({ file, table }, lineup) {
      const keys: { name: string; values?: Value[] }[] = [];
      for (const [entry, written] of writtenEntries(table)) {
        const name = keyOfEntry(entry);
        if (!GIT_NAME.test(name))
          refuse({
            message: `"${entry}" is not a name in git's config`,
            remedy: 'Write it with its section, as in ["user.email"].',
            mark: entry,
          });
        if (name === entry) keys.push({ name, values: isAbsent(written) ? undefined : [] });
        if (name === entry && isAbsent(written)) continue;
        const values =
          keys.findLast((key) => key.name === name)?.values ??
          refuse({
            message: `"${entry}" gives further values to "${name}", which has none before it in this table`,
            mark: entry,
          });
        const folded = foldGitName(name);
        const identity = formatIdentity(kind, keyOf({ file, path: [folded] }));
        for (const value of heldByGit(toValue(written, entry), entry))
          lineup.add([], { ...gitMember(folded, values.push(value) - 1), identity });
      }
      return keys.map(({ name, values }) => ({
        path: [name],
        name,
        value: values && asGitValue(values),
      }));
    },
  };
}
