import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { archivedText } from '../support/archived-folders.ts';
import { hasTools } from '../support/real-tools.ts';
import { Upstream } from '../support/upstream.ts';
import { realProgram } from '../support/world.ts';

const ROOT = '~/.npm-global/lib/node_modules';
const LINK = '~/.npm-global/bin/tool';
const KILL = 'read npm niwa < ~/pids; rm ~/armed && kill -9 $niwa $npm $$';

/** `tool` has a program, a dependency, and an install script that makes the file `built`. */
async function withTool() {
  const upstream = await Upstream.start();
  const world = upstream.world();
  world.spawns = true;
  world.program('npm', `echo $$ $PPID > ~/pids\nexec '${upstream.npm}' "$@"`);
  world.link(`${world.env.PATH}/sh`, realProgram('sh'));
  fs.rmSync(`${world.env.PATH}/mise`);
  world.env.npm_config_prefix = world.path('~/.npm-global');
  upstream.publish('lib', '1.0.0');
  const filesOf = (version, code = 'theirs') => {
    const scripts = { postinstall: `${KILL}; : > built` };
    const more = { bin: 'cli.js', dependencies: { lib: '1' }, scripts };
    const manifest = JSON.stringify({ name: 'tool', version, ...more });
    const files = {
      'package/package.json': manifest,
      'package/cli.js': '',
      'package/main.js': code,
    };
    return { more, tarball: upstream.archive('p.tgz', files) };
  };
  const publish = (version) => {
    const { more, tarball } = filesOf(version);
    upstream.publish('tool', version, more);
    upstream.put(`tarballs/tool/-/tool-${version}.tgz`, tarball);
  };
  const npm = (...args) =>
    execFileSync('npm', args, { env: world.env, cwd: world.home, stdio: 'ignore' });
  const installOwn = (version) => {
    world.write('~/own.tgz', filesOf(version, 'my own').tarball);
    npm('install', '-g', './own.tgz');
  };
  const kill = (verb) => {
    world.write('~/armed', '');
    expect(world.niwa(verb, '--yes').signal).toBe('SIGKILL');
  };
  const state = () => [
    JSON.parse(world.read(`${ROOT}/tool/package.json`)).version,
    world.has(`${ROOT}/tool/built`),
    fs.readdirSync(world.path(ROOT)),
  ];
  publish('1.0.0');
  world.config('niwa.npm.global "tool"');
  return { upstream, world, publish, npm, installOwn, kill, state };
}

describe.runIf(hasTools('npm'))('the real npm', { timeout: 120_000 }, () => {
  test.each([LINK, `${ROOT}/tool/cli.js`, `${ROOT}/tool/node_modules`])(
    'a global without %s is missing, and apply mends it at its version',
    async (lost) => {
      const { world, publish, state } = await withTool();
      world.apply();
      publish('2.0.0');
      world.remove(lost);
      expect([world.states(), world.proposals()]).toEqual([{ 'npm:tool': 'missing' }, []]);
      world.apply('--verify');
      expect([world.has(lost), ...state()]).toEqual([true, '1.0.0', true, ['tool']]);
    },
  );

  test('a tarball that has lost a file is not mended with another package of its name', async () => {
    const { upstream, world, installOwn } = await withTool();
    upstream.publish('tool', '3.0.0');
    installOwn('3.0.0');
    world.remove(`${ROOT}/tool/cli.js`);
    expect(world.niwa('apply', '--yes').output).toContain('could not be seen');
    expect(world.read(`${ROOT}/tool/main.js`)).toBe('my own');
  });

  test('an install that was killed in its script is done again', async () => {
    const { world, kill, state } = await withTool();
    kill('apply');
    expect(world.states()).toEqual({ 'npm:tool': 'pending' });
    world.apply('--verify');
    expect(state()).toEqual(['1.0.0', true, ['tool']]);
  });

  test('an install that was killed in its package.json is done again', async () => {
    const { world, kill, state } = await withTool();
    kill('apply');
    world.write(`${ROOT}/tool/package.json`, '{ "na');
    world.apply('--verify');
    expect(state()).toEqual(['1.0.0', true, ['tool']]);
  });

  test.each([
    ['apply', '2.0.0'],
    ['undo', '1.0.0'],
  ])('after an upgrade that was killed, %s leaves %s whole', async (verb, version) => {
    const { world, publish, kill, state } = await withTool();
    world.apply();
    publish('2.0.0');
    kill('upgrade');
    world.ok(verb, '--yes');
    expect([state(), world.states()]).toEqual([
      [version, true, ['tool']],
      { 'npm:tool': 'in-sync' },
    ]);
    expect(fs.readdirSync(world.path('~/.npm-global/bin'))).toEqual(['tool']);
  });

  test.each(['apply', 'upgrade'])(
    'undo of an %s archives what has been edited since',
    async (verb) => {
      const { world, publish } = await withTool();
      world.apply();
      publish('2.0.0');
      world.ok(verb, '--yes');
      world.write(`${ROOT}/tool/node_modules/lib/patch.js`, 'my patch');
      world.undo();
      expect(archivedText(world, 'npm:tool')).toContain('my patch');
    },
  );

  test("pull tells a tarball from the registry's package of that name and version", async () => {
    const { world, npm, installOwn } = await withTool();
    const needsDecision = () => world.json('pull').proposals.map((each) => each.needsDecision);
    world.config();
    npm('install', '-g', 'tool');
    world.write(`${ROOT}/tool/cli.js`, 'as its install script made it');
    expect(needsDecision()).toEqual([false]);
    installOwn('1.0.0');
    expect(needsDecision()).toEqual([true]);
  });

  test('a package that the registry no longer shows is unknown to upgrade, and not current', async () => {
    const { upstream, world } = await withTool();
    world.config('niwa.npm.global { "lib", "tool" }');
    world.apply();
    fs.rmSync(`${upstream.root}/npm/tool`);
    expect(world.json('upgrade', '--yes').items).toMatchObject([
      { identity: 'npm:lib', outcome: 'current' },
      { identity: 'npm:tool', outcome: 'unknown' },
    ]);
  });
});
