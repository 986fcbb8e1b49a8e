import fs from 'node:fs';
import { expect, test } from 'vitest';
import { gitIn, Origin } from '../../../../test/support/origin.ts';
import { realProgram, World } from '../../../../test/support/world.ts';

const ONE = { a: 'one', 'becomes-folder': 'one', gone: 'one', m: 'one', notes: '', z: 'one' };
const TWO = {
  a: 'two',
  added: 'two',
  'becomes-folder/b': 'two',
  m: 'two, whole',
  notes: '',
  z: 'two',
};

function filesOf(world) {
  const names = Object.keys(world.snapshot('~/x')).filter((name) => !/^\.git(\/|$)/.test(name));
  return Object.fromEntries(
    names
      .filter((name) => fs.statSync(world.path(`~/x/${name}`)).isFile())
      .map((name) => [name, world.read(`~/x/${name}`)]),
  );
}

/** A clone at its first commit, whose pin has moved to the second. */
function behindItsPin() {
  const world = new World({ platform: 'linux', spawns: true });
  const origin = new Origin(world, '~/origin', ONE);
  world.config('niwa.git("~/x", { url = "~/origin", ref = "main" })');
  world.ok('update');
  world.apply();
  world.remove('~/origin/becomes-folder');
  origin.commit({ gone: null, 'becomes-folder': null, ...TWO });
  world.ok('update');
  return world;
}

/** Applies, while git's filter runs `stop` in the moment that the real switch comes to the file `m`. */
function stopInSwitch(world, stop) {
  const filter = `[ "$1" = m ] && { read git niwa < ~/pids; ${stop}; exit 1; }\nexec '${realProgram('cat')}'`;
  world.program('stop', filter);
  world.program('git', `echo $$ $PPID > ~/pids\nexec '${realProgram('git')}' "$@"`);
  gitIn(world, '~/x')('config', 'filter.stop.smudge', 'rm ~/armed && stop %f || stop none');
  world.write('~/armed', '');
  world.write('~/x/.git/info/attributes', 'm filter=stop\n');
  const run = world.niwa('apply', '--yes');
  world.remove('~/x/.git/info/attributes');
  return run;
}

function killedHalfway() {
  const world = behindItsPin();
  world.write('~/x/notes', 'my notes');
  expect(stopInSwitch(world, 'kill -9 $niwa $git').signal).toBe('SIGKILL');
  // A file may also be caught in the middle of its write.
  world.write('~/x/m', 'two, wh');
  expect(filesOf(world)).toMatchObject({ a: 'two', z: 'one' });
  expect(world.has('~/x/.git/index.lock')).toBe(true);
  return world;
}

test('the next apply finishes a move that was killed', () => {
  const world = killedHalfway();
  expect(world.niwa('plan').code).toBe(2);
  world.apply('--verify');
  expect(filesOf(world)).toEqual({ ...TWO, notes: 'my notes' });
  world.undo();
  expect(filesOf(world)).toEqual({ ...ONE, notes: 'my notes' });
});

test('undo takes back a move that was killed', () => {
  const world = killedHalfway();
  expect(world.undo().output).toContain('git:~/x');
  expect(filesOf(world)).toEqual({ ...ONE, notes: 'my notes' });
});

test('a move that was killed between the index and HEAD is taken back too', () => {
  const world = killedHalfway();
  world.remove('~/x/.git/index.lock');
  world.write('~/x/notes', '');
  gitIn(world, '~/x')('read-tree', '--reset', '-u', 'origin/main');
  world.undo();
  expect([filesOf(world), gitIn(world, '~/x')('status', '--porcelain')]).toEqual([ONE, '']);
});

test('what is written into a half-moved clone stays, and is named', () => {
  const world = killedHalfway();
  for (const file of ['a', 'added']) world.write(`~/x/${file}`, 'mine');
  const { code, output } = world.niwa('apply', '--yes', '--force');
  expect([code, output]).toEqual([1, expect.stringContaining('added')]);
  expect(filesOf(world)).toEqual({ ...ONE, a: 'mine', added: 'mine', notes: 'my notes' });
});

test('a move that git gives up halfway is taken back at once', () => {
  const world = behindItsPin();
  expect(stopInSwitch(world, 'kill -TERM $git').code).toBe(1);
  expect(filesOf(world)).toEqual(ONE);
});

test.each([
  ['every file', (world) => ['.rc', 'a', 'lib'].map((name) => world.remove(`~/x/${name}`))],
  ['all but the hidden files', (world) => ['a', 'lib'].map((name) => world.remove(`~/x/${name}`))],
  ['every file, by git rm,', (world) => gitIn(world, '~/x')('rm', '-qr', '.')],
])('a clone with %s deleted is missing, and apply checks them out', (_, empty) => {
  const world = new World({ platform: 'linux' });
  const files = { '.rc': 'hidden', a: 'one', 'lib/b': 'one' };
  new Origin(world, '~/origin', files);
  world.config('niwa.git("~/x", { url = "~/origin" })');
  world.apply();
  empty(world);
  world.write('~/x/.env', 'mine');
  expect(world.states()).toEqual({ 'git:~/x': 'missing' });
  world.apply('--verify');
  expect(filesOf(world)).toEqual({ ...files, '.env': 'mine' });
});

test('a clone that has only hidden files is in sync', () => {
  const world = new World({ platform: 'linux' });
  new Origin(world, '~/origin', { '.rc': 'hidden' });
  world.config('niwa.git("~/x", { url = "~/origin" })');
  world.apply();
  expect(world.states()).toEqual({ 'git:~/x': 'in-sync' });
});

test("a person's own folder, put where a clone was, is not offered for removal", () => {
  const world = new World({ platform: 'linux' });
  new Origin(world, '~/origin', { a: 'one' });
  world.config('niwa.git("~/x", { url = "~/origin" })');
  world.apply();
  world.config();
  expect(world.proposals()).toEqual(['git:~/x']);
  world.remove('~/x');
  world.write('~/x/notes', 'mine');
  expect(world.proposals()).toEqual([]);
});
