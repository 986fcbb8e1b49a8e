import { expect, test } from 'vitest';
import { interceptGit, push, stops, TOKEN, twoMachines } from '../support/remote.ts';

const CHECKOUT = '*" checkout "*" -B "*';

test('text that is only staged stays reachable, from one sync to the next, and is not pushed', () => {
  const { air, remote } = twoMachines();
  for (const round of [1, 2]) {
    air.write('@self/notes', `staged ${round}`);
    air.git('add', 'notes');
    air.write('@self/notes', `saved ${round}`);
    expect(air.ok('sync', '--yes').stdout).toContain('git show refs/niwa/staged:notes');
  }
  air.git('reflog', 'expire', '--expire=now', '--all');
  air.git('gc', '-q', '--prune=now');
  const kept = ['~', ''].map((back) => air.git('show', `refs/niwa/staged${back}:notes`));
  expect(kept).toEqual(['staged 1', 'staged 2']);
  expect(remote.git('log', '--all', '-p')).not.toContain('staged');
});

test('an ignored file that is saved just before the checkout is not overwritten', () => {
  const { air, mini } = twoMachines();
  mini.write('@self/notes', 'theirs');
  push(mini);
  air.write('@self/.git/info/exclude', 'notes\n');
  interceptGit(air, CHECKOUT, `printf mine > ${air.repo}/notes`);
  expect([air.niwa('sync', '--yes').code, air.read('@self/notes')]).toEqual([1, 'mine']);
});

test('a credential that is refused is in no object of the repo', () => {
  const { air } = twoMachines();
  air.write('@self/notes', `${TOKEN}\n`);
  stops(air, 'looks like a credential');
  expect(air.git('cat-file', '--batch-all-objects', '--batch')).not.toContain(TOKEN);
});

test("control and bidi characters in a name do not reach a commit's message", () => {
  const { air, remote } = twoMachines();
  air.program('scutil', "printf 'air\\342\\200\\256x'");
  air.write('@self/a\u202eb\u001b[2Jc', '');
  air.ok('sync', '--yes');
  expect(remote.git('log', '--format=%s', '-2', 'main')).toBe(
    'Stamp air\\u{202e}x\nAdd a\\u{202e}b [2Jc',
  );
});

/** Four files come in, and niwa and git are killed once `damage` has been done in the repo. */
function cutShort(damage) {
  const { air, mini, remote } = twoMachines();
  for (const name of ['half', 'gone', 'edited']) mini.write(`@self/${name}`, 'old\n');
  push(mini);
  air.git('pull', '-q');
  for (const name of ['half', 'gone', 'edited', 'new'])
    mini.write(`@self/${name}`, 'the new text\n');
  push(mini);
  air.spawns = true;
  interceptGit(air, CHECKOUT, `cd ${air.repo}; ${damage}; kill -9 $PPID $$`);
  expect(air.niwa('sync', '--yes').signal).toBe('SIGKILL');
  interceptGit(air, 'never', ':');
  return { air, remote };
}

test.each([
  [
    'while git writes the files',
    ': > .git/index.lock; printf "the n" > half; : > new; /bin/rm gone',
  ],
  ['before the files reach the disk', '$git "$@"; : > half; : > new'],
])('a power cut %s is repaired, and no half file is committed', (_, damage) => {
  const { air, remote } = cutShort(damage);
  expect(air.niwa('apply', '--yes', '--dirty').stderr).toContain('run `niwa sync`');
  expect(air.json('sync', '--yes')).toMatchObject({ ok: true, committed: null });
  for (const name of ['half', 'gone', 'new'])
    expect([air.read(`@self/${name}`), remote.git('show', `main:${name}`)]).toEqual([
      'the new text\n',
      'the new text',
    ]);
});

test('an edit that is made after such a cut is not taken for its damage', () => {
  const { air } = cutShort(': > half');
  air.write('@self/edited', 'mine\n');
  expect(air.niwa('sync', '--yes').stderr).toContain('> edited');
  expect([air.read('@self/edited'), air.read('@self/half')]).toEqual(['mine\n', 'old\n']);
});
