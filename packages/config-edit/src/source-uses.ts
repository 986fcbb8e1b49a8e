// Which files of the repo a config still reaches, by any route.
import { basename } from 'node:path';
import { below, type Declaration, foldName, type Machine } from '@niwa/model';

/** The paths in the repo that a text names, from `@self` or from the repo's own folder. */
function mentionedIn(text: string, { paths }: Machine): string[] {
  const names = ['@self', '/niwa', `/${basename(paths.config)}`];
  return names
    .flatMap((name) => text.split(`${name}/`).slice(1))
    .flatMap((rest) => {
      const [path = ''] = /^[^"'`\]\n]*/.exec(rest) ?? [];
      // A path that is put together as the config runs may be anything in its folder.
      if (path.includes('{')) return path.replace(/[^/]*\{.*/, '');
      // In a command, the path ends at a space.
      return [path, path.replace(/(?<=\S)\s.*/, '')];
    });
}

/** Where in the repo a path really leads, if it leads there. */
function realSource({ files, paths }: Machine, path: string): string | undefined {
  try {
    return below(files.realPath(paths.config), files.realPath(path));
  } catch {
    // A link that goes round in a circle reaches nothing.
    return undefined;
  }
}

/** The file or folder of the repo that a declared link leads to. */
export function linkedSource(machine: Machine, { context }: Declaration): string | undefined {
  return (context?.startsWith('/') && realSource(machine, context)) || undefined;
}

/**
 * Tests whether a source is in use. Another machine runs other lines, so a mention in any script counts.
 * So does a link in the repo that is in use itself. Names are compared as a Mac's disk compares them.
 */
export function sourceUses(
  machine: Machine,
  declarations: readonly Declaration[],
  scripts: string,
): (source: string) => boolean {
  const { files, paths } = machine;
  const used = new Set([
    ...declarations.flatMap((each) => each.source ?? linkedSource(machine, each) ?? []),
    ...mentionedIn(scripts, machine).map((path) => path.replace(/\/+$/, '')),
  ]);
  if (used.has('')) return () => true;
  // A set's iterator also visits what is added on the way.
  for (const source of used) {
    const real = realSource(machine, `${paths.config}/${source}`);
    if (!real) continue;
    used.add(real);
    for (const { name, type } of files.list(`${paths.config}/${real}`))
      if (type !== 'file') used.add(`${real}/${name}`);
  }
  const folded = Array.from(used, foldName);
  return (source) => {
    const name = foldName(source);
    return folded.some(
      (each) => below(name, each) !== undefined || below(each, name) !== undefined,
    );
  };
}
