import { type Dotfile, type Finding, findingAt } from '@niwa/kind/importing';
import { groupBy, type Machine, parentOf } from '@niwa/model';
import { FOLDER } from './binary.ts';

/** A tree's programs from GitHub's releases. Those of one download share a line. */
export function releasesIn(machine: Machine, tree: readonly Dotfile[]): Finding[] {
  const downloads = groupBy(
    tree.filter((each) => each.type === 'released'),
    ({ repo, asset, when, target }) => JSON.stringify([repo, asset, when, parentOf(target)]),
  );
  return [...downloads.values()].flatMap((programs) => {
    const [bin = '', ...also] = programs.map(({ target }) => target.slice(FOLDER.length + 1));
    return programs.map((each): Finding => {
      const { target, repo, asset } = each;
      const finding: Finding = { ...findingAt(machine, each), topic: 'cli' };
      if (parentOf(target) !== FOLDER)
        return { ...finding, reason: `niwa.github_release puts a program only in ${FOLDER}` };
      const fields = { repo, bin, ...(also.length > 0 && { also }), asset };
      return { ...finding, form: { call: 'github_release', args: [], fields } };
    });
  });
}
