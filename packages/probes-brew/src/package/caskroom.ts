import path from 'node:path';
import type { Machine } from '@niwa/model';
import type { Installation } from '../homebrew/installation.ts';
import { shortName } from '../homebrew/names.ts';
import type { Package, Shelf } from './package.ts';
import { folders, missingDependencies, readReceipt, versionsIn } from './receipts.ts';
import type { CaskStanzas } from './stanzas.ts';

/** The ending that the old version's folders have for the length of an upgrade. */
const SET_ASIDE = '.upgrading';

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
    return newest && path.basename(newest.version, SET_ASIDE);
  };
  /** These are written once its files are in place. An old cask has only the first. */
  const isFinished = (name: string): boolean =>
    ['config.json', 'INSTALL_RECEIPT.json'].some((file) =>
      files.stat(`${room}/${name}/.metadata/${file}`),
    );
  const versionOf = (name: string): string | undefined =>
    isFinished(name) ? begun(name) : undefined;

  /** brew leaves a link to each thing that it has moved out of `staged`. */
  const movedOut = (
    staged: string,
    { sources, apps }: CaskStanzas,
  ): { bundles: string[]; gutted: boolean } => {
    // An old cask has no receipt.
    const atTop = files.list(staged).flatMap(({ name }) => (name.endsWith('.app') ? name : []));
    const bundles: string[] = [];
    let gutted = false;
    for (const source of new Set([...sources, ...atTop])) {
      const link = path.join(staged, source);
      const [own, target] = [files.stat(link)?.type, files.follow(link)?.type];
      if (own === 'link' && target === 'directory') bundles.push(files.realPath(link));
      // An upgrade or an uninstall starts by copying the app back here, and then empties it.
      const isTakenBack = own === 'directory' && apps.includes(source);
      gutted ||= isTakenBack || (own === 'link' && !target);
    }
    return { bundles, gutted: gutted || bundles.some((each) => files.list(each).length === 0) };
  };

  const lostLinksOf = (staged: string, { programs }: CaskStanzas): Map<string, string> =>
    new Map(
      programs
        .map(
          ({ link, source }) =>
            [path.resolve(prefix, 'bin', link), path.resolve(staged, source)] as const,
        )
        .filter(([link]) => !files.follow(link)),
    );

  const find = (asked: string): Package | undefined => {
    const name = canonical(asked);
    const version = versionOf(name);
    if (version === undefined) return undefined;
    const metadata = `${room}/${name}/.metadata`;
    const { writtenFor, ...stored } = readReceipt(machine, `${metadata}/INSTALL_RECEIPT.json`);
    const staged = `${room}/${name}/${version}`;
    const { bundles, gutted } = movedOut(staged, stored.stanzas);
    // Before July 2026 brew kept a cask's first receipt through its upgrades, so an older version
    // in it is no flaw by itself, and the programs that it names may be gone for good.
    const isReceiptCurrent = writtenFor === version;
    const setAside = folders(machine, metadata).filter((each) => each.endsWith(SET_ASIDE));
    const lostLinks = isReceiptCurrent
      ? lostLinksOf(staged, stored.stanzas)
      : new Map<string, string>();
    const flaws = [
      setAside.some((each) => !isReceiptCurrent || each === version + SET_ASIDE) && 'half-upgraded',
      gutted && 'gutted',
      missingDependencies(machine, prefix, stored).length > 0 && 'lacks-dependency',
      lostLinks.size > 0 && 'lacks-program',
    ] as const;
    const pinned = !!files.stat(`${prefix}/var/homebrew/pinned_casks/${name}`);
    return {
      ...stored,
      name,
      version,
      pinned,
      bundles,
      lostLinks,
      flaws: flaws.filter((flaw) => !!flaw),
    };
  };
  return {
    find,
    canonical,
    renamed: (name) => (canonical(name) === shortName(name) ? undefined : find(name)?.name),
    versions: () => versionsIn(machine, room, versionOf),
    isHalfInstalled: (name) => !isFinished(canonical(name)) && !!begun(canonical(name)),
  };
}
