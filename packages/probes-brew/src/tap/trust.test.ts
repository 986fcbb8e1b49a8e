import { expect, test } from 'vitest';
import { World } from '../../../../test/support/world.ts';

test('the SSH and HTTPS remotes of a GitHub tap are one, and trust in a name covers no other remote', () => {
  const world = new World();
  const remote = (tap, url) =>
    world.write(`${world.brew.tap(tap)}/.git/config`, `\turl = ${url}\n`);
  remote('acme/tools', 'git@github.com:Acme/homebrew-tools.git');
  remote('acme/other', 'https://example.invalid/other');
  world.write('~/.homebrew/trust.json', '{ "trustedtaps": ["acme/tools", "acme/other"] }');
  world.config(
    'niwa.brew.tap("acme/tools", { url = "https://github.com/acme/homebrew-tools", trusted = true })',
    'niwa.brew.tap("acme/other", { trusted = true })',
  );
  expect(Object.values(world.states())).toEqual(['in-sync', 'pending']);
});

test('a trusted tap lets a short name install', () => {
  const world = new World();
  world.config(
    'niwa.brew.tap("Acme/homebrew-tools", { url = "https://example.invalid/t.git", trusted = true })',
    'niwa.brew.formula "widget"',
  );
  world.apply('--verify');
  expect(world.calls().slice(0, 2)).toEqual([
    'brew tap acme/tools https://example.invalid/t.git',
    'brew trust acme/tools',
  ]);
  world.undo();
  expect(world.has(world.brew.tap('acme/tools'))).toBe(false);
});
