import { parsePlist } from '@niwa/plist';
import { expect, test } from 'vitest';
import { World } from '../../../../test/support/world.ts';

const AGENT = '~/Library/LaunchAgents/rs.niwa.keyboard.plist';

/** The mapping is lost, and launchd runs what it finds. */
function restart(world) {
  world.write(`${world.env.STAND_INS}/hidutil`, '{}');
  if (!world.has(AGENT)) return;
  const { RunAtLoad, ProgramArguments } = parsePlist(world.read(AGENT));
  expect([RunAtLoad, ProgramArguments[0], world.mode(AGENT)]).toEqual([
    true,
    '/usr/bin/hidutil',
    0o644,
  ]);
  world.byHand('hidutil', ...ProgramArguments.slice(1));
  world.byHand('launchctl', 'bootstrap', `gui/${process.getuid()}`, world.path(AGENT));
}

test('a mapping outlives a restart, a pulled one too, and removal leaves nothing to bring it back', () => {
  const world = new World();
  world.config('niwa.keyboard { remap = { caps_lock = "escape", fn = "0x7000000E0" } }');
  world.apply();
  restart(world);
  world.ok('plan');

  const pair = {
    HIDKeyboardModifierMappingSrc: 0x700000039,
    HIDKeyboardModifierMappingDst: 0xc000000cd,
  };
  world.byHand('hidutil', 'property', '--set', JSON.stringify({ UserKeyMapping: [pair] }));
  world.ok('pull', '--all');
  expect(world.read('@self/init.luau')).toContain('{ remap = { caps_lock = "0xc000000cd" } }');
  expect(world.states()).toEqual({ keyboard: 'pending' });
  world.apply();
  restart(world);
  expect(world.memory('hidutil').pairs).toEqual([pair]);

  world.remove(AGENT);
  expect(world.states()).toEqual({ keyboard: 'missing' });
  world.apply();
  world.ok('remove', '--yes', 'keyboard');
  expect([world.has(AGENT), world.memory('launchd'), world.memory('hidutil').pairs]).toEqual([
    false,
    {},
    [],
  ]);
});

test('an edited agent is left, and comes back when its replacement is undone', () => {
  const world = new World();
  world.config('niwa.keyboard { remap = { caps_lock = "escape" } }');
  world.apply();
  world.write(AGENT, world.read(AGENT).replace('RunAtLoad', 'KeepAlive'));
  expect(world.states()).toEqual({ keyboard: 'drift' });
  world.apply('--force', '--verify');
  world.undo();
  expect(world.read(AGENT)).toContain('KeepAlive');

  world.config('niwa.keyboard { remap = { capslock = "escape" } }');
  expect(world.niwa('check').stderr).toContain('no key is called "capslock"');
});

test.each([
  ['section = "grave"', true],
  ['a = "escape"', true],
  ['caps_lock = "a"', false],
])('for %s, whether the plan asks for Input Monitoring: %s', (pair, asks) => {
  const world = new World();
  world.config(`niwa.keyboard { remap = { ${pair} } }`);
  expect(world.niwa('plan').stdout.includes('/usr/bin/hidutil to Input Monitoring')).toBe(asks);
});

test('a mapping that the keyboard has refused at login is not in sync', () => {
  const world = new World();
  world.config('niwa.keyboard { remap = { caps_lock = "escape", section = "grave" } }');
  world.apply('--verify');
  const memory = { ...world.memory('hidutil'), refused: true };
  world.write(`${world.env.STAND_INS}/hidutil`, JSON.stringify(memory));
  expect(world.states()).toEqual({ keyboard: 'missing' });
});
