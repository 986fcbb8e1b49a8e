import { expect, test } from 'vitest';
import { World } from '../support/world.ts';

const outcomesOf = ({ items }) => items.map(({ identity, outcome }) => `${outcome} ${identity}`);

test('a run that stops names the flag, which passes over only what needs a failed step', () => {
  const world = new World();
  world.write('~/full/mine', 'mine');
  world.config(
    'niwa.brew.service "broken"',
    'niwa.file("~/full", { content = "" })',
    'niwa.file("~/a", { content = "" })',
    'local made = niwa.run("exit 3", { creates = "~/never" })',
    'if not made.failed then niwa.file("~/b", { content = "" }) end',
    'niwa.brew.formula "jq"',
  );
  expect(world.niwa('apply', '--yes').stdout).toContain('`niwa apply --keep-going`');

  const { code, stdout } = world.niwa('apply', '--yes', '--force', '--keep-going', '--json');
  const report = JSON.parse(stdout);
  expect([code, outcomesOf(report)]).toEqual([
    1,
    [
      'failed brew.formula:broken',
      'unreached brew.service:broken',
      'failed file:~/full',
      'applied file:~/a',
      'failed run:exit 3',
      'passed file:~/b',
      'applied brew.formula:jq',
    ],
  ]);
  expect([report.items[1].detail, report.errors.length]).toEqual([
    expect.stringContaining('it needs brew.formula:broken'),
    3,
  ]);
  expect(world.niwa('apply', '--yes', '--keep-going').stdout).not.toContain('--keep-going');
});

test('a try still gives up the rest of its body, and a once is not marked as done', () => {
  const world = new World({ platform: 'linux' });
  const body = (name) =>
    `function() niwa.run("exit 1 # ${name}", { creates = "~/never" }) niwa.file("~/${name}", { content = "" }) end`;
  world.config(`niwa.try(${body('tried')})`, `niwa.once("first", ${body('once')})`);
  expect(world.niwa('apply', '--yes', '--keep-going').code).toBe(1);
  expect([world.has('~/tried'), world.has('~/once'), world.states()['once:first']]).toEqual([
    false,
    true,
    'pending',
  ]);
});
