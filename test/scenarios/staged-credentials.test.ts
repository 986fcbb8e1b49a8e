import { expect, test } from 'vitest';
import { stops, TOKEN, twoMachines } from '../support/remote.ts';

/** A credential is staged, and `unsave` then takes it out of the work tree. */
function withStagedToken(unsave) {
  const { air } = twoMachines();
  air.write('@self/notes', `${TOKEN}\nworth keeping\n`);
  air.git('add', 'notes');
  unsave(air);
  air.write('@self/other', 'something to commit');
  return air;
}

const UNSAVINGS = [
  ['edited', (air) => air.write('@self/notes', 'clean\n')],
  ['deleted', (air) => air.remove('@self/notes')],
];

test.each(UNSAVINGS)(
  'a staged credential whose file was then %s stops the sync, and stays staged',
  (_, unsave) => {
    const air = withStagedToken(unsave);
    stops(air, 'in what is staged, line 1 of notes looks like a credential', 'git show :notes');
    expect(air.git('show', ':notes')).toContain('worth keeping');
    expect(air.git('log', '--all', '-p')).not.toContain(TOKEN);
  },
);

test.each(UNSAVINGS)('after the remedy for a file that was %s, no commit has it', (_, unsave) => {
  const air = withStagedToken(unsave);
  stops(air, 'git add notes');
  air.git('add', 'notes');
  air.ok('sync', '--yes');
  expect(air.git('log', '--all', '-p')).not.toContain(TOKEN);
});
