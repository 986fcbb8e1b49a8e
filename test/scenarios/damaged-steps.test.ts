import { describe, expect, test } from 'vitest';
import { World } from '../support/world.ts';

function rewriteJournal(world, edit) {
  const journal = world.journal();
  edit(journal.applies.at(-1).steps[0], journal);
  world.write(`${world.state}/journal.json`, JSON.stringify(journal));
}

function rename(record, from, to) {
  record[to] = record[from];
  delete record[from];
}

/** Takes out the fields that niwa 0.3 did not write. */
function asReleased(step) {
  delete step.checksum;
  delete step.effect.FileWritten.previous_modified;
}

/** A person's file was forced over, and then another file was made. */
function forcedOver() {
  const world = new World();
  world.write('~/a', 'mine');
  world.config('niwa.file("~/a", { content = "v1" })', 'niwa.link("~/b", { to = "~/a" })');
  world.apply('--force');
  return world;
}

describe.each([
  ['with a checksum', () => {}],
  ['from before checksums', asReleased],
])('a step %s', (_, age) => {
  test.each([
    ['a misspelt field', ({ effect }) => rename(effect.FileWritten, 'previous', 'previouz')],
    ['a misspelt optional field', ({ effect }) => rename(effect.FileWritten, 'previous_mode', 'm')],
    ['a missing field', ({ effect }) => delete effect.FileWritten.previous],
    ['an emptied field', ({ effect }) => Object.assign(effect.FileWritten, { previous: null })],
    ['a misspelt effect', ({ effect }) => rename(effect, 'FileWritten', 'FileWrittem')],
    ['no record of what it found', (step) => delete step.found],
  ])('with %s is refused before anything is undone', (_, damage) => {
    const world = forcedOver();
    rewriteJournal(world, (step) => [age(step), damage(step)]);
    const { code, stderr } = world.niwa('undo', '--yes');
    expect([code, world.read('~/a'), world.has('~/b')]).toEqual([1, 'v1', true]);
    expect(stderr).toMatch(/is damaged.*--force/s);
  });

  test('that is whole is undone, however the file has been laid out', () => {
    const world = forcedOver();
    rewriteJournal(world, (step) => [
      age(step),
      rename(step, 'effect', 'x'),
      rename(step, 'x', 'effect'),
    ]);
    world.undo();
    expect(world.read('~/a')).toBe('mine');
  });
});

test('--force passes over a damaged step, and touches nothing on the strength of it', () => {
  const world = forcedOver();
  rewriteJournal(world, ({ effect }) => delete effect.FileWritten.previous);
  expect(world.undo('--force').stdout).toMatch(/kept +file:~\/a +passed over/);
  expect([world.read('~/a'), world.has('~/b')]).toEqual(['v1', false]);
  expect(world.undo().stdout).toContain('Nothing to undo');
});

test('a step whose undo fails says how to pass over it, and earlier runs can then be undone', () => {
  const world = new World();
  const kind = `local knob = niwa.resource("knob", {
    check = function(look, spec) return look.exec("test -e ~/" .. spec.name).code == 0 end,
    apply = function(act, spec) act.exec(": > ~/" .. spec.name) end,
    reverse = function(act, spec) act.exec("exit 1") end,
    describe = function(spec) return spec.name end,
  })`;
  const file = (name) => `niwa.file("~/${name}", { content = "" })`;
  world.config(kind, file('first'));
  world.apply();
  world.config(kind, file('first'), file('second'), 'knob { name = "x" }', 'knob { name = "y" }');
  world.apply();

  expect(world.niwa('undo', '--yes').stderr).toContain('`niwa undo --force` passes over');
  expect(world.has('~/second')).toBe(true);
  const { steps } = world.json('undo', '--yes', '--force');
  expect(steps.map(({ outcome }) => outcome)).toEqual(['kept', 'kept', 'reversed']);
  world.undo();
  expect([world.has('~/first'), world.has('~/x')]).toEqual([false, true]);
});
