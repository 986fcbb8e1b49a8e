import TOML from '@iarna/toml';
import type { Dotfile } from '@niwa/kind/importing';
import type { Machine } from '@niwa/model';
import { parse as parseYaml } from 'yaml';
import { attempt, textAt } from '../../reading.ts';
import { isTable, type Table } from '../go-template/values.ts';
import type { Row } from '../go-template/variants.ts';
import { unplaced } from '../tree.ts';

/** A file of one of chezmoi's formats, by its name. JSON is a part of YAML. */
function tableIn(path: string, text: string): Table {
  const parsed = /\.toml(\.tmpl)?$/.test(path)
    ? TOML.parse(text)
    : parseYaml(text, { logLevel: 'error' });
  const table: unknown = JSON.parse(JSON.stringify(parsed ?? {}));
  return isTable(table) ? table : {};
}

/** The same, of what a template prints. A gap that is a whole value is read as a text. */
export function tableInRows(path: string, rows: readonly Row[]): Table {
  const lines = rows.map(({ text }) => text.replace(/(?<=[=:]\s*)\$\(\S+\)\s*$/, '"$&"'));
  return tableIn(path, lines.join('\n'));
}

function merged(below: Table, above: Table): Table {
  const entries = Object.entries(above).map(([key, value]) => {
    const old = Object.hasOwn(below, key) ? below[key] : undefined;
    return [key, isTable(old) && isTable(value) ? merged(old, value) : value];
  });
  return { ...below, ...Object.fromEntries(entries) };
}

/** The files that hold one thing of chezmoi's own: `.chezmoidata.toml`, say, and all in `.chezmoidata`. */
export function filesNamed(
  { files }: Machine,
  folder: string,
  stem: string,
  inside = stem,
): string[] {
  const below = (path: string): string[] =>
    files.list(path).flatMap(({ name, type }) => {
      if (name.startsWith('.')) return [];
      return type === 'directory' ? below(`${path}/${name}`) : `${path}/${name}`;
    });
  return files.list(folder).flatMap(({ name, type }) => {
    if (type === 'directory') return name === inside ? below(`${folder}/${name}`) : [];
    return name === stem || name.startsWith(`${stem}.`) ? `${folder}/${name}` : [];
  });
}

export interface Data {
  readonly table: Table;
  /** The part of it that chezmoi's config has. */
  readonly own: Table;
  /** Why some is missing, if it is. */
  readonly lacking?: string;
  readonly unread: readonly Dotfile[];
}

/** The tree's own data, under that of chezmoi's config on this machine. */
export function dataOf(machine: Machine, root: string): Data {
  const folder = `${machine.variable('XDG_CONFIG_HOME') || `${machine.paths.home}/.config`}/chezmoi`;
  const config = ['toml', 'yaml', 'yml', 'json', 'jsonc']
    .map((ending) => `${folder}/chezmoi.${ending}`)
    .find((path) => machine.files.follow(path));
  const unread: Dotfile[] = [];
  const read = (path: string): Table => {
    const table = attempt(() => tableIn(path, textAt(machine, path)));
    if (table.reason === undefined) return table.value;
    // A parser's message may quote the file, and this one may hold secrets.
    unread.push(unplaced('left', path, 'its data cannot be read'));
    return {};
  };
  const { data } = config ? read(config) : {};
  const own = isTable(data) ? data : {};
  const table = [...filesNamed(machine, root, '.chezmoidata').map(read), own].reduce(merged);
  const isUnmade = !config && filesNamed(machine, root, '.chezmoi').length > 0;
  const whyUnmade = isUnmade ? '`chezmoi init` has not been run on this machine' : undefined;
  return {
    table,
    own,
    unread,
    lacking: unread.length > 0 ? 'some data cannot be read' : whyUnmade,
  };
}
