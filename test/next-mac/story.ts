import { expect } from 'vitest';
import { documents } from './documents.ts';
import { folder } from './folder.ts';
import { gitConfig } from './git-config.ts';
import { Owner } from './owner.ts';
import { preferences } from './preferences.ts';
import { sealedKey, sshConfig } from './ssh.ts';

/**
 * The parts of a machine. Each says what the person does with a value of its `arbitrary`: `beforeInit`,
 * `takeIn`, `change` and `afterPull`. `read` asks the part's real readers, and gives their answers by name.
 */
export const PARTS = { gitConfig, sshConfig, sealedKey, documents, folder, preferences };

/** Takes a generated machine to a second Mac, changes it, and takes that to the second and to a third. */
export function moveToNextMac(machine) {
  const parts = Object.entries(machine).map(([name, given]) => [PARTS[name], given]);
  const [first, second, third] = ['air', 'mini', 'studio'].map((name) => new Owner(name));
  const remote = `${first.world.folder}/remote.git`;

  function eachPart(step) {
    for (const [part, given] of parts) part[step]?.(first, given);
  }

  function read({ world }, stage) {
    const isFirst = world === first.world;
    return Object.assign(
      {},
      ...parts.map(([part, given]) => part.read(world, given, stage, isFirst)),
    );
  }

  /** Reads the first Mac before the pull, so that niwa cannot agree by changing that one. Gives the check of any Mac. */
  function pullAndPush(stage) {
    const wanted = read(first, stage);
    expect(JSON.stringify(wanted)).not.toContain(' failed: ');
    first.pullEverything();
    if (stage === 'after') eachPart('afterPull');
    first.sync();
    return (owner, which) => {
      const where = `${which} Mac, ${stage} the changes`;
      expect(read(owner, stage), where).toEqual(wanted);
      expect(owner.unsettled(), where).toEqual([]);
    };
  }

  try {
    eachPart('beforeInit');
    first.run('init', '--yes');
    first.world.git('init', '-q', '--bare', '-b', 'main', remote);
    first.world.git('remote', 'add', 'origin', remote);
    eachPart('takeIn');
    const expectAsBefore = pullAndPush('before');
    second.run('init', remote, '--apply', '--yes');
    expectAsBefore(second, 'the second');

    eachPart('change');
    const expectAsAfter = pullAndPush('after');
    expectAsAfter(first, 'the first');
    second.sync();
    second.removeOrphans();
    expectAsAfter(second, 'the second');
    third.setUpStepByStep(remote);
    expectAsAfter(third, 'a new');
  } finally {
    for (const owner of [first, second, third]) owner.wipe();
  }
}
