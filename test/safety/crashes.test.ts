import { expect, onTestFinished, test, vi } from 'vitest';
import { crashesOf } from './crashes.ts';
import { bundle } from './in-process.ts';
import { STORIES } from './stories.ts';

const SLOW = { timeout: 480_000 };

async function survive(name, omit?) {
  const story = await STORIES[name]();
  const { points, crashes, check } = await crashesOf(story, omit);
  for (const crash of crashes) {
    await check(crash, true);
    if (!story.takesBack) await check(crash, false);
  }
  return points;
}

test.each(Object.keys(STORIES))('%s survives a crash at every step', SLOW, async (name) => {
  expect(await survive(name)).toBeGreaterThan(20);
});

test.each([
  ['an archived copy', /\/staging\//],
  ["the archive's folder", /\/archive\//],
  ['the intent log', /\/intents\.jsonl/],
  ['a new file', /\/\.niwa-new-/],
  ['the journal', /\/journal\.json/],
])('without the sync of %s, a power cut is not survived', SLOW, async (_, path) => {
  await expect(survive('small apply', (synced) => path.test(synced))).rejects.toThrow(
    /^a power cut/,
  );
});

test('without the intent record, a kill is not survived', SLOW, async () => {
  const intend = vi.spyOn(bundle.Session.prototype, 'intend');
  onTestFinished(() => intend.mockRestore());
  intend.mockImplementation(async function (intents) {
    await this.archive.flush();
    for (const intent of intents) this.ledger.play(intent);
  });
  await expect(survive('small apply')).rejects.toThrow(/^a kill/);
});
