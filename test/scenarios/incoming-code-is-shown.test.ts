import { expect, test } from 'vitest';
import {
  allowSubmodules,
  named,
  push,
  repoState,
  stops,
  TOKEN,
  twoMachines,
} from '../support/remote.ts';
import { Upstream } from '../support/upstream.ts';

const MORE = 'modules/more.luau';
const RUN = 'niwa.run("echo > ~/ran", { creates = "~/ran" })';
const moduleOf = (...lines) => ['local niwa = require("@niwa")', ...lines, ''].join('\n');

/** Both have synced a shared module, and `mini` has then pushed a pin whose code runs a command. */
async function withMovedPin() {
  const upstream = await Upstream.start();
  const { air, mini } = twoMachines();
  const settings = Object.entries(upstream.world().env).filter(([name]) =>
    /^(NIWA_GITHUB|GIT_CONFIG_)/.test(name),
  );
  for (const world of [air, mini]) Object.assign(world.env, Object.fromEntries(settings));
  upstream.module('acme/shared', { 'init.luau': moduleOf() });
  mini.module(MORE, 'niwa.use "github:acme/shared@main"');
  mini.ok('update');
  push(mini);
  air.ok('sync', '--yes');
  mini.git('pull', '-q');
  upstream.module('acme/shared', { 'init.luau': moduleOf(RUN) });
  mini.ok('update');
  push(mini);
  return { air };
}

test('the code behind a moved pin is shown as a diff, before any of it runs', async () => {
  const { air } = await withMovedPin();
  const { stderr } = air.niwa('sync');
  expect(stderr).toContain('changed  github:acme/shared/init.luau');
  expect([stderr.includes(`+${RUN}`), air.has('~/ran')]).toEqual([true, false]);
});

test('a moved pin whose code cannot be fetched is not taken in', async () => {
  const { air } = await withMovedPin();
  air.env.GIT_CONFIG_KEY_0 = `url.${air.folder}/nowhere/.insteadOf`;
  stops(air, 'the incoming code of github:acme/shared cannot be shown');
});

test('the code in a submodule is shown when it comes and when it moves, and a no leaves nothing', () => {
  const { air, mini } = twoMachines();
  const shared = named('shared');
  shared.write('@self/init.luau', moduleOf('-- first'));
  shared.commit();
  allowSubmodules(air, mini);
  mini.git('submodule', 'add', '-q', shared.repo, 'vendor');
  mini.module(MORE, 'require("@self/vendor")');
  push(mini);
  const before = [repoState(air), air.read('@self/.git/config')];
  expect(air.niwa('sync').stderr).toContain('+-- first');
  expect([repoState(air), air.read('@self/.git/config')]).toEqual(before);
  air.ok('sync', '--yes');

  shared.write('@self/init.luau', moduleOf('-- first', RUN));
  shared.commit();
  mini.git('pull', '-q');
  mini.git('submodule', 'update', '-q', '--remote');
  push(mini);
  const { stderr } = air.niwa('sync');
  expect([stderr.includes(`+${RUN}`), stderr.includes('+-- first'), air.has('~/ran')]).toEqual([
    true,
    false,
    false,
  ]);
  air.ok('sync', '--yes');
  expect(air.has('~/ran')).toBe(true);
});

test('a byte that is not UTF-8 does not hide the code around it', () => {
  const { air, mini } = twoMachines();
  mini.write(`@self/${MORE}`, Buffer.from(moduleOf('-- caf\xe9', RUN), 'latin1'));
  push(mini);
  expect(air.niwa('sync').stderr).toContain(`+${RUN}`);
});

test.each([
  ['on the line of a credential', `${RUN} -- ${TOKEN}`],
  [
    'after the heading of a private key',
    `-- ${['-----BEGIN OPENSSH', 'PRIVATE KEY-----'].join(' ')}\n${RUN}`,
  ],
])('code %s is shown', (_, text) => {
  const { air, mini } = twoMachines();
  mini.module(MORE, text);
  push(mini);
  const { stderr } = air.niwa('sync');
  expect([stderr.includes(`+${RUN}`), stderr.includes(TOKEN)]).toEqual([true, false]);
});
