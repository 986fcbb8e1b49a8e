import { expect, test } from 'vitest';
import { World } from '../../../../test/support/world.ts';
import { withPam } from './contract.ts';

function mac(on) {
  const world = new World();
  withPam(world);
  world.config(`niwa.touch_id_sudo(${on})`);
  return { world, local: `${world.etc}/pam.d/sudo_local` };
}

test("its line goes below a person's own, whole, and only that line is taken out again", () => {
  const { world, local } = mac(true);
  const mine = '# mine\r\nauth optional /opt/homebrew/lib/pam/pam_reattach.so';
  world.write(local, mine, 0o444);
  expect(world.apply().stderr).toContain('macOS may ask');
  expect([world.read(local), world.mode(local)]).toEqual([
    `${mine}\nauth       sufficient     pam_tid.so\n`,
    0o444,
  ]);
  world.remove('@self/init.luau');
  world.ok('init');
  expect(world.read('@self/modules/system.luau')).toContain('niwa.touch_id_sudo(true)');
  world.config('niwa.touch_id_sudo(false)');
  world.apply('--dirty');
  expect(world.read(local)).toBe(`${mine}\n`);
});

test.each([
  ['has no pam_tid.so', true, (world) => world.remove(`${world.env.NIWA_ROOT}/usr/lib/pam`)],
  [
    'does not include',
    true,
    (world, local) => world.write(local.replace('_local', ''), '#auth include sudo_local\n'),
  ],
  [
    'by itself',
    false,
    (world, local) =>
      world.write(
        local.replace('_local', ''),
        'auth sufficient pam_tid.so\nauth include sudo_local\n',
      ),
  ],
  ['will not edit around', true, (world, local) => world.write(local, 'auth optional a.so \\\n')],
  [
    'is a link',
    true,
    (world, local) => {
      world.write(`${world.etc}/static`, '');
      world.link(local, `${world.etc}/static`);
    },
  ],
])('nothing is written where it "%s"', (reason, on, arrange) => {
  const { world, local } = mac(on);
  arrange(world, local);
  const before = world.snapshot(world.etc);
  expect(world.niwa('apply', '--yes', '--force')).toMatchObject({
    code: 1,
    output: expect.stringContaining(reason),
  });
  expect(world.snapshot(world.etc)).toEqual(before);
});
