import { expect, test } from 'vitest';
import { World } from '../../../../test/support/world.ts';

const NOTICE = 'macOS may ask whether your terminal may control System Events';
const asked = (world) => world.calls().filter((call) => call.includes('System Events'));

test('System Events is asked only after a notice, only for a config that needs it, and never by the watcher', () => {
  const world = new World();
  for (const name of ['Real', 'Other', 'Third']) world.write(`~/Apps/${name}.app/x`, '');
  world.link('~/Link.app', '~/Apps/Real.app');
  const paths = [world.path('~/Apps/Other.app/'), '/gone.app'];
  world.write(`${world.env.STAND_INS}/login-items`, JSON.stringify({ paths }));
  world.ok('init');
  expect([world.proposals(), asked(world)]).toEqual([[], []]);

  world.config('niwa.login_item "~/Link.app"');
  expect(world.apply('--dirty').stderr.split(NOTICE)).toHaveLength(2);
  expect(world.proposals()).toEqual(['login_item:~/Apps/Other.app']);
  world.calls();
  const watched = world.ok('check', '--notify');
  expect([watched.output.includes('login_item'), asked(world)]).toEqual([false, []]);
  expect([world.ok('plan').stderr.includes(NOTICE), asked(world).length]).toEqual([true, 1]);
  expect(world.has(`${world.env.XDG_CACHE_HOME}/niwa/plan`)).toBe(false);

  world.ok('add', 'login_item', world.path('~/Apps/Third.app/'), '--to', 'init.luau');
  expect(world.read('@self/init.luau')).toContain('niwa.login_item("~/Apps/Third.app")');
  expect(world.niwa('add', 'login_item', '~/Nowhere.app').stderr).toContain('is not there');
  world.ok('remove', '--yes', 'login_item:~/Link.app');
  expect(world.memory('login-items').paths).toEqual([...paths, world.path('~/Apps/Third.app')]);
});
