import { type Dotfile, type Finding, findingAt } from '@niwa/kind/importing';
import { type Machine, parentOf } from '@niwa/model';
import { FOLDER } from './binary.ts';

/** A tree's programs from GitHub's releases. */
export function releasesIn(machine: Machine, tree: readonly Dotfile[]): Finding[] {
  return tree.flatMap((each): Finding | Finding[] => {
    if (each.type !== 'released') return [];
    const { target, repo, asset } = each;
    const finding: Finding = { ...findingAt(machine, each), topic: 'cli' };
    if (parentOf(target) !== FOLDER)
      return { ...finding, reason: `niwa.github_release puts a program only in ${FOLDER}` };
    const fields = { repo, bin: target.slice(FOLDER.length + 1), asset };
    return { ...finding, form: { call: 'github_release', args: [], fields } };
  });
}
