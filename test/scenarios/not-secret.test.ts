import { expect, test } from 'vitest';
import { credentials } from '../support/credentials.ts';
import { World } from '../support/world.ts';

const settings = (seed) => credentials(seed)['Code/User/settings.json'].replace('→', '');
const callIn = (refusal) => /niwa\.not_secret\(".*?"\)/.exec(refusal)[0];

test('the call that a refusal names lets that file through add, pull and check, and no other', () => {
  const world = new World();
  world.config();
  for (const name of ['~/.a.json', '~/.a.json2']) world.write(name, settings(0));
  const call = callIn(world.niwa('add', 'file', '~/.a.json').stderr);
  world.config(call);
  world.ok('add', 'file', '~/.a.json');
  expect(world.niwa('add', 'file', '~/.a.json2').stderr).toContain('looks like a credential');
  world.write('~/.a.json', settings(1));
  world.ok('pull', '--all');
  expect(world.read('@self/files/a.json')).toBe(settings(1));

  world.write('@self/files/a.json2', settings(0));
  expect(world.json('check').error.diagnostics.map(({ location }) => location)).toEqual([
    'files/a.json2:2',
  ]);
});

test('import takes a folder that is not secret, and leaves a preference whose name says that it is', () => {
  const world = new World();
  world.config('niwa.not_secret("@self/files/Config/app/")');
  world.write('~/tree/dot_config/app/a.json', settings(0));
  world.write('~/tree/dot_b.json', settings(0));
  world.write('~/setup', `defaults write a.b syncToken -string ${'5f3a'.repeat(8)}\n`);
  const { notCarried } = world.json('import', world.path('~/tree'), world.path('~/setup'));
  expect(notCarried.map(({ reason }) => reason)).toEqual([
    expect.stringContaining('niwa.not_secret("@self/files/b.json")'),
    'its value looks like a credential',
  ]);
  expect(world.read('@self/files/config/app/a.json')).toBe(settings(0));
  world.ok('check');
});
