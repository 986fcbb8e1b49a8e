import type { Machine, Run } from '@niwa/model';
import { leadsIntoRepo } from '../shared/sharing.ts';

/**
 * The file that `git config --global` writes: `usual`, unless only the one in git's own config folder
 * is there. To make `usual` beside that would hide it from `git config --global`. The pass that acts
 * keeps the plan's answer, though an earlier line may have made either file since.
 */
export function globalGitConfig(machine: Machine, usual: string): (run: Run) => string {
  const { files, locate } = machine;
  let file: string | undefined;
  return ({ pass }) => {
    if (file && pass === 'apply') return file;
    const other = machine.abbreviate(
      `${machine.variable('XDG_CONFIG_HOME') || '~/.config'}/git/config`,
    );
    const isInUse =
      /^~?\//.test(other) &&
      !files.stat(locate(usual)) &&
      files.follow(locate(other)) &&
      !leadsIntoRepo(machine, other);
    file = isInUse ? other : usual;
    return file;
  };
}
