import fs from 'node:fs';
import { expect, test } from 'vitest';
import { restore, serve, visible } from '../support/stored-machine.ts';
import { Upstream } from '../support/upstream.ts';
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

const folders = (...names) => Object.fromEntries(names.map((name) => [`~/${name}`, '40755']));

/** What the undo of a command leaves: a command's work, and what tools made for their own use. */
const LEFT = {
  update: folders('.local', '.local/share'),
  'apply --yes --force': {
    '~/.made': '100644 ',
    '~/.config/mise/config.toml': '100644 [tools]\n',
    '~/.homebrew/trust.json': '100644 {"trustedtaps":[]}',
    ...folders('.config', '.config/mise', '.homebrew'),
    ...folders('.npm-global', '.npm-global/lib', '.npm-global/lib/node_modules'),
    ...folders('.local/share/mise', '.local/share/mise/installs'),
    ...folders('.local/share/mise/installs/go', '.local/share/mise/installs/python'),
  },
};

test('a machine that 0.2.0 set up plans clean, is sound, and undoes entry by entry', async () => {
  const upstream = await Upstream.start();
  serve(upstream);
  const world = upstream.world();
  world.env.npm_config_prefix = world.path('~/.npm-global');
  const entries = restore(world, upstream);

  const { items, orphans } = JSON.parse(world.ok('plan', '--json', '-v').stdout);
  const unsettled = items
    .filter(({ state }) => state !== 'in-sync')
    .map(({ identity }) => identity);
  expect([unsettled, orphans]).toEqual([['permission:Ghostty:full-disk', 'manual:Sign in'], []]);
  // The refusal holds, and neither the baseline nor a base shows a change that nobody made.
  expect(world.proposals()).toEqual([]);
  const { checks } = world.json('doctor', '--deep');
  expect(Object.fromEntries(checks.map(({ name, status }) => [name, status]))).toMatchObject({
    journal: 'sound',
    archive: 'sound',
    secrets: 'sound',
    lock: 'sound',
  });

  const unreversed = [];
  for (const { command, before } of entries.toReversed()) {
    const expected = Object.entries({ ...visible(world), ...before, ...LEFT[command] });
    const { steps } = JSON.parse(world.undo('--json').stdout);
    expect(visible(world), command).toEqual(
      Object.fromEntries(expected.filter(([, entry]) => entry !== null)),
    );
    unreversed.push(...steps.filter(({ outcome }) => outcome !== 'reversed'));
  }
  expect(unreversed.map(({ outcome, identity }) => `${outcome} ${identity}`)).toEqual([
    'irreversible once:first',
    'irreversible run:echo once',
    'irreversible run:: > ~/.made',
  ]);
  expect(world.journal().applies).toEqual([]);
});
