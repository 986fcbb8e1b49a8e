import path from 'node:path';
import type { Machine } from '@niwa/model';
import type { Installation } from '../homebrew/installation.ts';
import { shortName } from '../homebrew/names.ts';
import type { Package, Shelf } from './package.ts';
import { folders, readReceipt, versionsIn } from './receipts.ts';

export function caskroom(machine: Machine, { prefix }: Installation): Shelf {
  const { files } = machine;
  const room = `${prefix}/Caskroom`;
  const canonical = (token: string): string =>
    path.basename(files.realPath(`${room}/${shortName(token)}`));

  /** A definition saved under a timestamp is brew's own test for "installed". */
  const begun = (name: string): string | undefined => {
    const metadata = `${room}/${name}/.metadata`;
    const [newest] = folders(machine, metadata)
      .flatMap((version) =>
        folders(machine, `${metadata}/${version}`).map((stamp) => ({ version, stamp })),
      )
      .filter(({ version, stamp }) =>
        ['json', 'rb', 'internal.json'].some((ending) =>
          files.stat(`${metadata}/${version}/${stamp}/Casks/${name}.${ending}`),
        ),
      )
      .sort((a, b) => (a.stamp < b.stamp ? 1 : -1));
    return newest?.version;
  };
  /** These are written once its files are in place. An old cask has only the first. */
  const isFinished = (name: string): boolean =>
    ['config.json', 'INSTALL_RECEIPT.json'].some((file) =>
      files.stat(`${room}/${name}/.metadata/${file}`),
    );
  const versionOf = (name: string): string | undefined =>
    isFinished(name) ? begun(name) : undefined;

  const find = (asked: string): Package | undefined => {
    const name = canonical(asked);
    const version = versionOf(name);
    if (version === undefined) return undefined;
    const { sources, ...stored } = readReceipt(
      machine,
      `${room}/${name}/.metadata/INSTALL_RECEIPT.json`,
    );
    // brew leaves a link to each thing that it has moved out of this folder.
    const staged = `${room}/${name}/${version}`;
    const apps = files.list(staged).flatMap(({ name }) => (name.endsWith('.app') ? name : []));
    const gutted = [...sources, ...apps]
      .map((source) => path.join(staged, source))
      .some((link) => files.stat(link) && !files.follow(link));
    const pinned = !!files.stat(`${prefix}/var/homebrew/pinned_casks/${name}`);
    return { ...stored, name, version, pinned, flaws: gutted ? ['gutted'] : [] };
  };
  return {
    find,
    canonical,
    renamed: (name) => (canonical(name) === shortName(name) ? undefined : find(name)?.name),
    versions: () => versionsIn(machine, room, versionOf),
    isHalfInstalled: (name) => !isFinished(canonical(name)) && !!begun(canonical(name)),
  };
}
