import { expect, onTestFinished, test, vi } from 'vitest';
import { World } from '../../../../test/support/world.ts';
import { createMachine, createWriter } from '../../../machine/src/index.ts';
import { setHandler } from './launch-services.ts';

const NOTICE = 'macOS may ask you to confirm';

test('a new browser is announced and waited for, and undo says what it cannot take back', () => {
  const world = new World();
  world.config('niwa.default_app { https = "org.mozilla.firefox", [".toml"] = "dev.zed.Zed" }');
  expect(world.niwa('plan')).toMatchObject({ stdout: expect.stringContaining(NOTICE), stderr: '' });
  expect(world.calls()).toHaveLength(1);
  expect(world.apply('--verify').stderr).toContain(NOTICE);
  expect(world.ok('plan').output).not.toContain(NOTICE);

  const { output } = world.undo();
  for (const said of [NOTICE, 'no way to go back to no app']) expect(output).toContain(said);
  expect(world.memory('handlers').https).toBe('com.apple.safari');

  world.config('niwa.default_app { [".md"] = "org.example.none", [".xyz"] = "dev.zed.Zed" }');
  const failed = world.niwa('apply', '--yes').output;
  for (const said of ['no app has the id org.example.none', 'No app declares that type'])
    expect(failed).toContain(said);
});

test('once a dialog has gone unanswered, no other type is asked about in that run', async () => {
  const world = new World();
  world.faults({ lies: ['osascript -l JavaScript'] });
  const machine = {
    ...createMachine({ env: world.env }),
    query: async () => ({ stdout: '["com.apple.textedit"]', stderr: '' }),
  };
  const tools = { writer: createWriter({ env: world.env }) };
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 60_000));
  onTestFinished(() => clock.mockRestore());

  const statuses = [];
  for (const key of ['.md', '.toml', 'mailto'])
    statuses.push((await setHandler(machine, tools, key, 'dev.zed.Zed')).status);
  expect(statuses).toEqual(['failed', 'blocked', 'failed']);
  expect(world.calls().map((call) => call.split(' ').at(-2))).toEqual(['.md', 'mailto']);
});
