import path from 'node:path';
import { type Machine, type Observation, usualBrewPrefix } from '@niwa/model';

/** What is observed of anything that is not on the disk, while there is no brew to put it there. */
export const NO_HOMEBREW: Observation<never> = {
  status: 'unknown',
  lacks: 'brew',
  problem: {
    message: 'Homebrew is not installed',
    remedy:
      'Put `niwa.homebrew()` above this line, or install it as https://brew.sh describes. If it is in an unusual place, put brew on PATH.',
  },
};

export interface Installation {
  readonly prefix: string;
  readonly cellar: string;
  readonly taps: string;
}

/** Looked up afresh each time, since an earlier step may have installed Homebrew. */
export function findInstallation(machine: Machine): Installation {
  const { files } = machine;
  const holds = (folder: string, name: string): boolean => !!files.follow(path.join(folder, name));
  const aboveBin = (program: string): string => path.resolve(program, '../..');

  const brew = machine.findProgram('brew');
  const named = machine.variable('HOMEBREW_PREFIX');
  const beside = (brew ? [brew, files.realPath(brew)] : [])
    .map(aboveBin)
    .find((folder) =>
      ['Cellar', 'Caskroom', 'Homebrew', 'Library/Homebrew'].some((name) => holds(folder, name)),
    );
  const prefix = named?.startsWith('/')
    ? path.resolve(named)
    : (beside ?? usualBrewPrefix(machine));

  // On Intel Macs and on Linux, the repository is a folder inside the prefix.
  const repository = aboveBin(files.realPath(path.join(prefix, 'bin/brew')));
  const home = holds(repository, 'Library') ? repository : prefix;
  return {
    prefix,
    cellar: path.join(holds(home, 'Cellar') ? home : prefix, 'Cellar'),
    taps: path.join(home, 'Library/Taps'),
  };
}
