import fs from 'node:fs';
import { expect, test } from 'vitest';
import { World } from '../support/world.ts';

const fixture = (name) => fs.readFileSync(new URL(`../fixtures/${name}`, import.meta.url), 'utf8');
/** Long integers become text, so that the comparison cannot round them. */
const exactly = (text) => JSON.parse(text.replace(/"Int": (\d{16,})/g, '"Int": "$1"'));

test.each(['journal.json', 'journal-0.1-every-shape.json'])(
  '%s loses nothing when an apply saves it',
  (name) => {
    const world = new World();
    const file = `${world.state}/journal.json`;
    world.write(file, fixture(name));
    // With part of the config unloaded, not even what is gone on both sides is dropped.
    world.config('pcall(require, "./gone")', 'niwa.file("~/new", { content = "" })');
    world.apply();

    const [before, after] = [exactly(fixture(name)), exactly(world.read(file))];
    const { 'file:~/new': added, ...kept } = after.acknowledged;
    expect(added).toBeDefined();
    expect(kept).toEqual(before.acknowledged);
    expect(after.applies.slice(0, -1)).toEqual(before.applies);
    expect(after.declined).toEqual(before.declined);
    expect(world.ok('history').stdout).toContain(`apply ${before.applies.at(-1).id + 1}`);
  },
);

test.each([
  ['a newer schema', '{"schema": 2, "acknowledged": []}', /schema 2.*Upgrade niwa/s],
  ['a cut journal', fixture('journal.json').slice(0, 200), /is damaged.*backup/s],
  ['an empty file', '', /is damaged/],
  ['an unknown tag', '{"schema": 1, "acknowledged": {"a:b": {"spec": {"Odd": 1}}}}', /a:b.*"Odd"/],
])('%s is refused with the way out, and left as it is', (_, text, message) => {
  const world = new World();
  world.write(`${world.state}/journal.json`, text);
  world.config('niwa.file("~/a", { content = "" })');
  for (const args of [['plan'], ['apply', '--yes'], ['undo', '--yes'], ['history']]) {
    expect(world.niwa(...args)).toMatchObject({ code: 1, stderr: expect.stringMatching(message) });
  }
  expect([world.read(`${world.state}/journal.json`), world.has('~/a')]).toEqual([text, false]);
});
