import { posix } from 'node:path';
import type { Dotfile, Placed } from '@niwa/kind/importing';
import type { Builtin } from '../go-template/functions.ts';
import { isSequence, isTable, plain, type Table } from '../go-template/values.ts';
import { GAP, isPrinted, type Row, unprinted } from '../go-template/variants.ts';
import { tableInRows } from './data.ts';

/** What changes the bytes on their way, in a manner that niwa has no word for. */
const TRANSFORMS = ['decompress', 'encrypted', 'filter', 'include', 'targetPath'];

const LATEST =
  /^https:\/\/github\.com\/([\w.-]+\/[\w.-]+)\/releases\/latest\/download\/([\w.+*-]+)$/;

/** What only a list of externals may call. The address keeps the pattern's `*`, for `releaseOf`. */
export const EXTERNAL_FUNCTIONS: Readonly<Record<string, Builtin>> = {
  gitHubLatestReleaseAssetURL(...args) {
    const [repo, pattern] = args.map(plain);
    if (typeof repo !== 'string' || typeof pattern !== 'string') return undefined;
    const url = `https://github.com/${repo}/releases/latest/download/${pattern}`;
    return LATEST.test(url) ? url : undefined;
  },
};

function releaseOf(place: Placed, url: string, { type, path, executable }: Table): Dotfile {
  const left = (reason: string): Dotfile => ({ ...place, type: 'left', reason });
  const [, repo, name] = LATEST.exec(url) ?? [];
  if (!repo || !name) return left('it is one file of an archive; niwa.github_release may stand in');
  const isProgram =
    type === 'file'
      ? executable === true
      : type === 'archive-file' && posix.basename(String(path)) === posix.basename(place.target);
  if (!isProgram)
    return left("of a latest release, niwa takes only a program, under the archive's name for it");
  // One pattern serves every machine, as they all share one pin.
  const asset = name.replace(/(?<![a-z\d])(darwin|linux|amd64|arm64)(?![a-z\d])/g, '*');
  const caveat = 'it is carried, but stays at the release that `niwa update` pins';
  return { ...place, type: 'released', repo, asset, caveat };
}

function cloneOf(place: Placed, url: string, { clone }: Table): Dotfile {
  const args = isTable(clone) && isSequence(clone.args) ? clone.args.join(' ') : '';
  const branch = /(?:^| )(?:-b|--branch)[ =](\S+)/;
  const rest = args
    .replace(branch, '')
    .replace(/--depth[ =]\d+|--(recursive|recurse-submodules|single-branch|quiet)/g, '')
    .trim();
  const caveat = rest ? `it is carried, but not ${rest}` : undefined;
  return { ...place, type: 'clone', url, ref: branch.exec(args)?.[1], caveat };
}

function externalOf(place: Placed, external: Table, gap: string | undefined): Dotfile {
  const left = (reason: string): Dotfile => ({ ...place, type: 'left', reason });
  const { type, urls, url: address = isSequence(urls) ? urls[0] : undefined } = external;
  if (gap && JSON.stringify([place.target, external]).includes(GAP)) return left(gap);
  if (typeof address !== 'string') return left('it has no address');
  if (type === 'git-repo') return cloneOf(place, address, external);
  const transform = TRANSFORMS.find((key) => external[key]);
  if (transform) return left(`a download has no \`${transform}\``);
  const url = address.replaceAll(' ', '%20');
  if (type === 'archive-file' || LATEST.exec(url)?.[2]?.includes('*'))
    return releaseOf(place, url, external);
  if (type === 'file') {
    const { executable, private: isPrivate, readonly } = external;
    const mode =
      (executable ? 0o755 : 0o644) & (isPrivate ? 0o700 : 0o777) & (readonly ? 0o555 : 0o777);
    return {
      ...place,
      type: 'fetched',
      url,
      unpack: false,
      mode: mode === 0o644 ? undefined : mode,
    };
  }
  if (type !== 'archive') return left('it has no type that chezmoi knows');
  if (external.stripComponents !== 1)
    return left('niwa unpacks an archive less its one top folder, as `stripComponents = 1` does');
  const caveat = external.exclude ? 'it is carried with all that it excludes' : undefined;
  return { ...place, type: 'fetched', url, unpack: true, caveat };
}

/** The clones and downloads that one of chezmoi's lists of externals puts below `folder`. */
export function externalsIn(from: string, folder: string, rows: readonly Row[]): Dotfile[] {
  const printed = rows.filter(isPrinted);
  const externals = Object.entries(tableInRows(from, printed)).map(([path, external]) => {
    const at = printed.findIndex((row) => row.text.replace(/^[\s["']*/, '').startsWith(path));
    const gap = printed.slice(Math.max(at, 0)).find((row) => row.gap)?.gap?.reason;
    const target = `${folder}/${path.replace(/^\.?\/|\/$/g, '')}`;
    const place = { from, target, line: printed[at]?.line, text: path.replaceAll(GAP, '…') };
    return externalOf(place, isTable(external) ? external : {}, gap);
  });
  const headings = unprinted(rows).filter((row) => /^(\[|\S.*:$)/.test(row.text));
  return [
    ...externals,
    ...headings.map((row): Dotfile => ({ ...row, from, target: folder, type: 'left' })),
  ];
}
