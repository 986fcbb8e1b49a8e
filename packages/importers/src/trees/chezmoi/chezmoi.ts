import { posix } from 'node:path';
import { below, type Machine } from '@niwa/model';
import { glance, type Reading } from '../../reading.ts';
import type { Mirror } from '../mirror.ts';
import type { Submodules } from '../submodules.ts';
import type { Tree } from '../tree.ts';
import { dataOf } from './data.ts';
import { derivedData } from './derived.ts';
import { environmentsOf } from './environment.ts';
import { Walk } from './walk.ts';

/** A name such as `run_tests.sh` could be in any repository, so it counts for nothing. */
export function isChezmoiTree({ files }: Machine, tree: string): boolean {
  const sign =
    /^(\.chezmoi|((private|executable|symlink|exact|readonly|empty|encrypted|create|modify)_)*dot_|run_(once|onchange)_|private_Library$)/;
  return files.list(tree).some(({ name }) => sign.test(name));
}

export async function readChezmoi(
  reading: Reading,
  tree: string,
  submodules: Submodules,
  mirror: Mirror,
): Promise<Tree> {
  const { machine } = reading;
  const marker = `${tree}/.chezmoiroot`;
  const root = posix.resolve(tree, glance(machine, marker).trim());
  const data = dataOf(machine, root);
  // On a new machine the config's template has no earlier answers to go by.
  const { ofConfig } = environmentsOf(machine, tree, root, { ...data, table: {} });
  const { derived, findings } = await derivedData(machine, root, data, ofConfig);
  const environments = environmentsOf(machine, tree, root, data, derived);
  const walk = new Walk(reading, tree, environments, submodules, mirror);
  walk.folder({ from: root, target: '~' }, [], 0);

  // A folder of the tree's may only hold files that lie inside an external.
  const filled = new Set(
    walk.dotfiles.flatMap(({ type, target }) => (/clone|fetched/.test(type) ? target : [])),
  );
  const dotfiles = [...data.unread, ...walk.dotfiles]
    .filter(({ type, target }) => type !== 'directory' || !filled.has(target))
    .map((each) =>
      each.type === 'link' && below(tree, each.to) !== undefined
        ? { ...each, caveat: "it is carried, and leads into chezmoi's tree, so keep that" }
        : each,
    );
  return {
    dotfiles,
    findings,
    parts: walk.parts,
    read: [marker, `${tree}/.chezmoiversion`, ...walk.read],
  };
}
