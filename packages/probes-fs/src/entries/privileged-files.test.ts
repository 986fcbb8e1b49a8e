import { expect, test } from 'vitest';
import { World } from '../../../../test/support/world.ts';

test('a user writes a privileged file through sudo, and without it the rest goes on', () => {
  const world = new World();
  const motd = `${world.etc}/motd`;
  world.write(motd, 'mine', 0o664);
  world.config(
    'niwa.file("/etc/motd", { content = "new", privileged = true })',
    'niwa.file("~/a", { content = "" })',
  );
  world.faults({ sudoAsks: true });
  world.dropRights();
  expect(world.niwa('apply', '--yes', '--force').stdout).toMatch(
    /unknown +file:\/etc\/motd +it needs an administrator's rights.*applied +file:~\/a/s,
  );
  world.faults({});
  world.apply('--force');
  expect([world.read(motd), world.mode(motd)]).toEqual(['new', 0o664]);
});
