/** The arguments whose output `parseStatus` reads. They leave nothing to a person's git settings. */
export const STATUS: readonly string[] = [
  'status',
  '--porcelain=v2',
  '-z',
  '--branch',
  '--ahead-behind',
  '--no-renames',
  '--untracked-files=all',
];

export interface StatusEntry {
  /** A repository that lies untracked inside this one ends in a slash. */
  readonly file: string;
  readonly state: 'tracked' | 'untracked' | 'unmerged';
  /** The work tree differs from the index. */
  readonly unstaged: boolean;
  /** The index differs from HEAD. */
  readonly staged: boolean;
  readonly submodule: boolean;
  /** It is a submodule at another commit than the index names, or with edits to its tracked files. */
  readonly submoduleDiffers: boolean;
}

export interface Status {
  /** Absent before the first commit. */
  readonly head?: string;
  /** Absent when HEAD is detached. */
  readonly branch?: string;
  readonly upstream?: string;
  readonly ahead?: number;
  readonly behind?: number;
  readonly entries: readonly StatusEntry[];
}

/** By a record's first character: what it is, and how many fields come before its path. */
const RECORDS: Readonly<Record<string, readonly [StatusEntry['state'], number]>> = {
  '1': ['tracked', 8],
  u: ['unmerged', 10],
  '?': ['untracked', 1],
};

export function isStamp(file: string): boolean {
  return /^state\/[^/]+\.toml$/.test(file);
}

/** Whether a file is part of the config: not a stamp, whole or half written, and not the Finder's. */
export function isContent(file: string): boolean {
  return !isStamp(file.replace(/\.niwa-new$/, '')) && !/(^|\/)\.DS_Store$/.test(file);
}

export function parseStatus(output: string): Status {
  const records = output.split('\0').map((record) => record.split(' '));
  const header = (name: string): string[] =>
    records.find(([mark, key]) => mark === '#' && key === `branch.${name}`)?.slice(2) ?? [];
  const [[head], [branch], [upstream]] = [header('oid'), header('head'), header('upstream')];
  const [ahead, behind] = header('ab').map((amount) => Math.abs(Number(amount)));
  const entries = records.flatMap((fields): StatusEntry[] => {
    const [state, before] = RECORDS[fields[0] ?? ''] ?? [];
    if (!state) return [];
    const unstaged = state !== 'tracked' || fields[1]?.[1] !== '.';
    const submodule = state === 'tracked' && fields[2]?.[0] === 'S';
    const staged = state === 'tracked' && fields[1]?.[0] !== '.';
    const submoduleDiffers = submodule && /[CM]/.test(fields[2] ?? '');
    const file = fields.slice(before).join(' ');
    return [{ file, state, unstaged, staged, submodule, submoduleDiffers }];
  });
  return {
    head: head === '(initial)' ? undefined : head,
    branch: branch === '(detached)' ? undefined : branch,
    upstream,
    ahead,
    behind,
    entries,
  };
}
