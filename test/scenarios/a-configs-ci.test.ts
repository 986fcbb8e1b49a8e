import fs from 'node:fs';
import { expect, test } from 'vitest';
import { open } from '../../packages/sdk/src/library/index.ts';
import { named } from '../support/remote.ts';
import { Upstream } from '../support/upstream.ts';
import { World } from '../support/world.ts';

const runner = () => new World({ platform: 'linux' });
const stamp = (world, name, more = '', id = name) =>
  world.write(
    `@self/state/${name}.toml`,
    `machine_id = "${id}"\nname = "${name}"\napplied = "2026-01-01T00:00:00Z"\nniwa = "0.2.0"\nresources = 1\n${more}`,
  );
const pin = (...tools) => tools.map((tool) => `[mise.${tool}]\nversion = "1.0.0"\n`).join('');
const errorsOf = (report) => report.errors.map(({ location, message }) => `${location} ${message}`);

test('a bare runner runs the config as each machine that has stamped it or has a host file', async () => {
  const mac = named('Air');
  Object.assign(mac.env, { NIWA_PLATFORM: 'darwin', NIWA_ARCH: 'x86_64' });
  mac.program('sw_vers', 'echo 14.2');
  mac.config();
  mac.ok('tag', 'work');
  mac.apply();

  const ci = runner();
  fs.cpSync(mac.repo, ci.repo, { recursive: true });
  stamp(ci, 'box', 'platform = "linux"\narch = "arm64"\ndistro = "pop"\n');
  stamp(ci, 'old', 'tags = ["work"]\n');
  ci.config(
    'local m = niwa.machine',
    'niwa.file("~/.netrc", { content = niwa.render("{t}", { t = niwa.secret("token") }) })',
    'if m.tags.work then require("@self/modules/work") end',
    'if niwa.exists("@self/say") then error(`{m.name}|{m.platform}|{m.arch}|{m.os}{m.distro}`, 0) end',
    'niwa.host()',
  );
  ci.module('modules/work.luau', 'niwa.brew.cask "slack"');
  ci.module('modules/spare.luau');
  ci.module('hosts/air.luau', 'niwa.dock { tilesize = 64 }');
  ci.module('hosts/studio/init.luau');
  const before = [ci.snapshot(), ci.snapshot(ci.repo)];

  const sound = ci.json('check', '--all-hosts', '--locked');
  expect(sound).toMatchObject({ ok: true, resources: 3, unused: ['modules/spare.luau'] });
  expect(sound.hosts.map(({ name, assumed, resources }) => [name, assumed, resources])).toEqual([
    ['Air', false, 3],
    ['box', false, 1],
    ['old', true, 2],
    ['studio', true, 1],
  ]);
  const niwa = await open({ config: ci.repo, env: ci.env });
  expect({ ...(await niwa.check({ allHosts: true, locked: true })), version: 1 }).toEqual(sound);
  expect([ci.snapshot(), ci.snapshot(ci.repo), ci.has(ci.state)]).toEqual([...before, false]);

  ci.module('modules/work.luau', 'niwa.brew.csak "slack"');
  ci.ok('check');
  const { code, stdout, stderr } = ci.niwa('check', '--all-hosts');
  expect([code, stdout.match(/(sound|failed) +\w+/g).map((row) => row.split(/ +/)[0])]).toEqual([
    1,
    ['failed', 'sound', 'failed', 'sound'],
  ]);
  expect(stderr.match(/^error: [^:]*/gm)).toEqual(['error: on Air, old']);
  expect(stderr).toContain('modules/work.luau:2');

  ci.module('modules/work.luau');
  ci.write('@self/say', '');
  expect(ci.json('check', '--all-hosts').hosts.map(({ errors }) => errors[0].message)).toEqual([
    'Air|darwin|x86_64|14.2',
    'box|linux|arm64|pop',
    'old|darwin|arm64|26.0',
    'studio|darwin|arm64|26.0',
  ]);
});

test('no hosts, a stamp that cannot be read and a credential are none of them passed over', () => {
  const ci = runner();
  ci.config('niwa.directory("~/a")');
  expect(ci.ok('check', '--all-hosts').stdout).toContain('so it ran as this machine');
  stamp(ci, 'air', '<<<<<<< HEAD\n');
  ci.write('@self/files/token', `ghp_${'a1B2c3'.repeat(6)}\n`);
  expect(errorsOf(ci.json('check', '--all-hosts'))).toEqual([
    expect.stringMatching(/^files\/token:1/),
    expect.stringContaining('state/air.toml is not a stamp'),
  ]);
});

test("--locked fails what is unpinned and what no host uses, and not another host's pin", () => {
  const ci = runner();
  ci.config(
    'niwa.mise.tool { node = "1" }',
    'if niwa.command("docker") and niwa.exists("~/work") then niwa.mise.tool { helm = "1" } end',
    'if niwa.directory("~/a").changed then niwa.mise.tool { uv = "1" } end',
    'niwa.host()',
  );
  ci.module('hosts/air.luau', 'niwa.mise.tool { go = "1" }');
  ci.module('hosts/mini.luau');
  const both = () =>
    [[], ['--all-hosts']].map((flags) => errorsOf(ci.json('check', '--locked', ...flags)));

  ci.write('@self/niwa.lock', pin('node', 'helm', 'uv', 'go'));
  expect(both()).toEqual([[], []]);

  ci.write('@self/niwa.lock', pin('node', 'ruby'));
  const [uv, ruby] = [
    'init.luau:4 mise:uv is not pinned as it is declared',
    'niwa.lock:3 niwa.lock pins ruby, which no host declares',
  ];
  expect(both()).toEqual([
    [uv, ruby],
    [uv, 'hosts/air.luau:2 on air: mise:go is not pinned as it is declared', ruby],
  ]);
  expect([ci.niwa('check', '--locked').code, ci.niwa('check').code]).toEqual([1, 0]);

  ci.write('@self/niwa.lock', pin('node', 'uv', 'go'));
  ci.module('hosts/air.luau', 'error("no")');
  expect(both()).toEqual([
    [expect.stringContaining('go may be unused: the config does not load whole as air')],
    ['hosts/air.luau:2 on air: no'],
  ]);
});

test('a pinned shared module is fetched, so that its lines count', async () => {
  const upstream = await Upstream.start();
  upstream.module('acme/shared', { 'init.luau': 'require("@niwa").mise.tool { go = "system" }' });
  const [mac, ci] = [upstream.world(), upstream.world()];
  mac.config('niwa.use "github:acme/shared@main"');
  mac.ok('update');
  fs.cpSync(mac.repo, ci.repo, { recursive: true });

  const lock = ci.read('@self/niwa.lock');
  ci.write('@self/niwa.lock', lock.replace(/[0-9a-f]{64}/, '0'.repeat(64)));
  expect(errorsOf(ci.json('check', '--locked'))).toEqual([expect.stringContaining('wrong hash')]);
  ci.write('@self/niwa.lock', lock);
  expect(ci.json('check', '--locked')).toMatchObject({ ok: true, resources: 2, warnings: [] });
  ci.config('niwa.use "github:acme/shared@v2"');
  expect(ci.niwa('check', '--locked').stderr).toContain('shared is not pinned as it is declared');
});
