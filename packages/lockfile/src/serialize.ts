import { type Lockfile, sortedEntries } from './lockfile.ts';

const HEADER = `# Written by niwa, committed on purpose: machine two resolves to the
# same versions this machine did. Edit by running \`niwa update <name>\`.
`;

// Written by hand, as the TOML library picks its own quotes and layout and the file has a fixed one.
const quote = (text: string): string => JSON.stringify(text).replaceAll('\x7f', '\\u007f');
const key = (name: string): string => (/^[\w-]+$/.test(name) ? name : quote(name));

function fields(values: Readonly<Record<string, string | undefined>>): string[] {
  return Object.entries(values).flatMap(([name, value]) =>
    value === undefined ? [] : `${name} = ${quote(value)}`,
  );
}

function table(name: string, pin: string, lines: readonly string[]): string {
  return `\n[${name}.${key(pin)}]\n${lines.map((line) => `${line}\n`).join('')}`;
}

/** The text of a lock: the header, then its pins in order. Empty tables are left out. */
export function serializeLockfile(lock: Lockfile): string {
  const { niwa, github_release, mise, use, git = {}, download = {} } = lock;
  return [
    HEADER,
    ...fields({ niwa }).map((line) => `${line}\n`),
    ...sortedEntries(github_release).map(([repo, { version, sha256, tag, assets = {} }]) =>
      table('github_release', repo, [
        ...fields({ version, sha256, tag }),
        ...sortedEntries(assets).map(
          ([platform, asset]) =>
            `assets.${key(platform)} = { ${fields({ name: asset.name, sha256: asset.sha256 }).join(', ')} }`,
        ),
      ]),
    ),
    ...sortedEntries(mise).map(([tool, { version }]) => table('mise', tool, fields({ version }))),
    ...sortedEntries(use).map(([source, { ref, commit, sha256 }]) =>
      table('use', source, fields({ ref, commit, sha256 })),
    ),
    ...sortedEntries(git).map(([path, { url, ref, commit }]) =>
      table('git', path, fields({ url, ref, commit })),
    ),
    ...sortedEntries(download).map(([url, { sha256 }]) =>
      table('download', url, fields({ sha256 })),
    ),
  ].join('');
}
