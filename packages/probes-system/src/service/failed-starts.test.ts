import { expect, test } from 'vitest';
import { World } from '../../../../test/support/world.ts';
import { withSystemd } from './stand-in.ts';

const SERVICE = 'niwa.service { label = "org.example", program = { "~/job" }, keepalive = true }';

function applied(world = new World()) {
  world.config(SERVICE, 'niwa.file("~/job", { content = "#!/bin/sh", mode = "755" })');
  world.apply('--verify');
  return world;
}

const ended = (world, exits) => world.write(`${world.env.STAND_INS}/exits`, JSON.stringify(exits));

test.each([
  ['not running', '78: EX_CONFIG', 'missing'],
  ['not running', '127', 'missing'],
  ['spawn scheduled', '1', 'missing'],
  ['spawn scheduled', '0', 'in-sync'],
  ['not running', '1', 'in-sync'],
  ['running', '78: EX_CONFIG', 'in-sync'],
])('a loaded job that is %s, after exit code %s, is %s', (state, code, verdict) => {
  const world = applied();
  ended(world, { 'org.example': { state, code } });
  expect(world.states()['service:org.example']).toBe(verdict);
});

test('a unit that systemd keeps starting again is not in sync', () => {
  const world = applied(withSystemd(new World()));
  ended(world, { 'org.example.service': 'exit-code' });
  expect(world.states()['service:org.example']).toBe('missing');
});

test('an apply does not call a job done that still cannot start', () => {
  const world = applied();
  ended(world, { 'org.example': { code: '78: EX_CONFIG' } });
  expect(world.niwa('apply', '--yes')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('launchd could not start it (exit code 78)'),
  });
});
