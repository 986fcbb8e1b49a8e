/** A name's attributes, in the order in which chezmoi reads them. `literal_` ends them early. */
const FOLDER_PREFIXES = ['remove', 'external', 'exact', 'private', 'readonly'];
const FILE_PREFIXES = ['encrypted', 'private', 'readonly', 'empty', 'executable'];
const PREFIXES_AFTER: Readonly<Record<string, readonly string[]>> = {
  run: ['once', 'onchange', 'before', 'after'],
  symlink: [],
  remove: [],
};

export interface Named {
  /** At the target. */
  readonly name: string;
  readonly has: ReadonlySet<string>;
}

export function attributesOf(source: string, isFolder: boolean): Named {
  const has = new Set<string>();
  let name = source;
  const type = isFolder ? undefined : /^(create|modify|remove|run|symlink)_/.exec(name)?.[1];
  const prefixes = type ? [type, ...(PREFIXES_AFTER[type] ?? FILE_PREFIXES)] : FILE_PREFIXES;
  for (const prefix of isFolder ? FOLDER_PREFIXES : prefixes) {
    if (name.startsWith(`${prefix}_`) && has.add(prefix)) name = name.slice(prefix.length + 1);
  }
  name = name.replace(/^(dot|literal)_/, (prefix) => (prefix === 'dot_' ? '.' : ''));
  if (isFolder) return { name, has };
  if (has.has('encrypted')) name = name.replace(/\.(age|asc)$/, '');
  if (name.endsWith('.tmpl')) has.add('template');
  return { name: name.replace(/\.literal$|(\.literal)?\.tmpl$/, ''), has };
}

/** The mode that chezmoi gives under the usual umask. */
export function modeOf({ has }: Named, isFolder: boolean): number {
  const mask = has.has('private') ? 0o700 : 0o755;
  if (isFolder) return mask;
  return (has.has('executable') ? 0o777 : 0o666) & mask & (has.has('readonly') ? 0o555 : 0o777);
}
