import { expect, test } from 'vitest';
import { World } from '../../../../test/support/world.ts';

function named(line) {
  const world = new World();
  const rename = (names) =>
    world.write(
      `${world.env.STAND_INS}/names`,
      JSON.stringify({ ...world.memory('names'), ...names }),
    );
  rename({ ComputerName: ' My Air ', HostName: '', LocalHostName: 'air' });
  const before = world.memory('names');
  world.config(line);
  world.dropRights();
  world.apply('--verify');
  return { world, rename, before, line: () => world.read('@self/init.luau').split('\n')[1] };
}

test('each name of a table drifts, is pulled, and is restored exactly', () => {
  const { world, rename, before, line } = named(
    'niwa.hostname { name = "mini", computer_name = "Studio’s Mini" }',
  );
  const applied = { ComputerName: 'Studio’s Mini', HostName: 'mini', LocalHostName: 'mini' };
  expect(world.memory('names')).toEqual(applied);
  rename({ HostName: 'other' });
  expect(world.states()).toEqual({ hostname: 'drift' });
  expect(world.ok('pull', '--all').stdout).toContain('HostName is now "other"');

  rename({ HostName: 'mini', ComputerName: 'Desk' });
  world.ok('pull', '--all');
  expect(line()).toBe('niwa.hostname { name = "mini", computer_name = "Desk" }');
  world.undo();
  expect(world.niwa('undo', '--yes').output).toContain('it has changed since');
  world.undo('--force');
  expect(world.memory('names')).toEqual(before);
});

test('a table without computer_name leaves that name to the person, in undo too', () => {
  const { world, rename, before } = named('niwa.hostname { name = "mini" }');
  expect(world.memory('names').ComputerName).toBe(before.ComputerName);
  rename({ ComputerName: 'Desk' });
  world.ok('plan');
  world.undo();
  expect(world.memory('names')).toEqual({ ...before, ComputerName: 'Desk' });
});

test('one name stands by LocalHostName alone, and a renaming is pulled as both names', () => {
  const { world, rename, line } = named('niwa.hostname "mini"');
  rename({ ComputerName: 'My Desk' });
  world.ok('plan');
  expect(world.niwa('undo', '--yes').output).toContain('it has changed since');
  rename({ LocalHostName: 'My-Desk' });
  world.ok('pull', '--all');
  expect(line()).toBe('niwa.hostname { name = "My-Desk", computer_name = "My Desk" }');
  world.apply('--verify');
  expect(world.memory('names').HostName).toBe('My-Desk');
});

test('a step of niwa 0.2, which noted one name as found, is undone', () => {
  const { world, before } = named('niwa.hostname "mini"');
  const journal = world.journal();
  const [step] = journal.applies[0].steps;
  step.found = { spec: { Map: { name: { Str: 'air' } } } };
  step.left = undefined;
  step.checksum = undefined;
  world.write(`${world.state}/journal.json`, JSON.stringify(journal));
  world.undo();
  expect(world.memory('names')).toEqual(before);
});
