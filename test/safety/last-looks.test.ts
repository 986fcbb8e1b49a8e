import { expect, test } from 'vitest';
import { World } from '../support/world.ts';
import { bundle, niwa } from './in-process.ts';

const { drafts } = bundle;

test('a source that changes as it is being copied is not put in place', async () => {
  const world = new World();
  world.write('@self/files/a', 'planned');
  world.config('niwa.file("~/a", { source = "@self/files/a" })');
  const { code, output } = await niwa(world, 'apply', { yes: true }, (writer) => ({
    ...writer,
    files: {
      ...writer.files,
      create(path, ...rest) {
        if (path.includes('/.niwa-new-')) world.write('@self/files/a', 'half sav');
        return writer.files.create(path, ...rest);
      },
    },
  }));
  expect([code, world.has('~/a')]).toEqual([1, false]);
  expect(output).toContain('its source changed');
});

test('a file of the repo that is saved after its edit was worked out is not overwritten', async ({
  onTestFinished,
}) => {
  const world = new World();
  world.config('niwa.file("~/a", { content = "one" })');
  await niwa(world, 'apply', { yes: true });
  world.write('~/a', 'two');
  drafts.after = () => world.config('-- saved just now');
  onTestFinished(() => {
    drafts.after = () => {};
  });
  const { code, output } = await niwa(world, 'pull', { all: true });
  expect([code, output]).toEqual([1, expect.stringContaining('has changed meanwhile')]);
  expect(world.read('@self/init.luau')).toContain('-- saved just now');
});

test('however many files pull holds back, it tries two edits', async () => {
  const world = new World();
  const names = Array.from({ length: 40 }, (_, at) => String(at));
  for (const name of names) world.write(`@self/files/shared/${name}`, name);
  world.write('@self/files/own', 'own');
  world.config(
    'niwa.file("~/t", { source = "@self/files/shared" })',
    'niwa.file("~/u", { source = "@self/files/shared" })',
    'niwa.file("~/own", { source = "@self/files/own" })',
  );
  await niwa(world, 'apply', { yes: true });
  for (const name of [...names.map((each) => `t/${each}`), 'own'])
    world.write(`~/${name}`, `edited ${name}`);
  drafts.count = 0;
  const { json } = await niwa(world, 'pull', { all: true, json: true });
  expect(json.proposals.filter(({ outcome }) => outcome === 'held')).toHaveLength(40);
  expect(json.proposals[0].reason).toBe(
    'the edit would also change file:~/u/0, which has the same source; to take it for both, name this one to `niwa pull`',
  );
  expect([drafts.count, world.read('@self/files/own')]).toEqual([2, 'edited own']);
});
