import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { useRealMise } from '../support/real-mise.ts';
import { hasTools } from '../support/real-tools.ts';
import { Upstream } from '../support/upstream.ts';

const PREFIX = '~/.npm-global';

async function withNpm() {
  const upstream = await Upstream.start();
  const world = upstream.world();
  fs.copyFileSync(upstream.npm, `${world.env.PATH}/npm`);
  fs.rmSync(`${world.env.PATH}/mise`);
  return { upstream, world };
}

describe.runIf(hasTools('npm'))('the real npm', () => {
  test("a tarball, a link and an alias are never taken for the registry's package", async () => {
    const { upstream, world } = await withNpm();
    const names = ['@acme/packed', 'linked', 'aliased'];
    for (const name of [...names, 'plain']) upstream.publish(name, '1.0.0');
    const own = (name) => JSON.stringify({ name, version: '1.0.0', bin: 'own.js' });
    const packed = { 'package/package.json': own('@acme/packed'), 'package/own.js': 'mine' };
    world.write('~/packed.tgz', upstream.archive('p.tgz', packed));
    world.write('~/linked/package.json', own('linked'));
    world.write('~/linked/own.js', 'mine');
    world.env.npm_config_prefix = world.path(PREFIX);
    execFileSync('npm', ['i', '-g', './packed.tgz', './linked', 'aliased@npm:plain', 'plain'], {
      env: world.env,
      cwd: world.home,
    });
    const before = world.snapshot(PREFIX);

    world.ok('init');
    expect(world.read('@self/modules/dev.luau').match(/plain|packed|linked|aliased/g)).toEqual([
      'plain',
    ]);
    for (const made of [world.state, '@self']) world.remove(made);
    world.config();
    expect(
      world.json('pull').proposals.map(({ identity, needsDecision }) => [identity, needsDecision]),
    ).toEqual([
      ['npm:@acme/packed', true],
      ['npm:plain', false],
    ]);
    world.config(`niwa.npm.global { "${names.join('", "')}" }`);
    world.apply();
    world.config();
    world.ok('pull', '--remove', ...names.map((name) => `npm:${name}`));
    expect(fs.readdirSync(world.path(`${PREFIX}/bin`))).toEqual([]);
    world.undo();
    expect(world.snapshot(PREFIX)).toEqual(before);
  });

  test('an upgrade takes what fits this node, and is rolled back with no registry', async () => {
    const { upstream, world } = await withNpm();
    const programs = (...names) => ({
      bin: Object.fromEntries(names.map((n) => [n, 'package.json'])),
    });
    upstream.publish('@acme/tool', '1.0.0', programs('tool', 'old'));
    for (const version of ['2.0.0', '1.0.0']) upstream.publish('ahead', version);
    world.env.npm_config_prefix = world.path(PREFIX);
    execFileSync('npm', ['i', '-g', '@acme/tool', 'ahead@2.0.0', 'aliased@npm:ahead'], {
      env: world.env,
      cwd: world.home,
    });
    world.write(`${PREFIX}/lib/node_modules/@acme/tool/patch.js`, 'mine');
    world.config('niwa.npm.global { "@acme/tool", "ahead", "aliased" }');
    upstream.publish('@acme/tool', '2.0.0', programs('tool', 'new'));
    upstream.publish('@acme/tool', '3.0.0', { engines: { node: '>=999' } });
    const before = world.snapshot(PREFIX);

    expect(world.json('upgrade', '--yes').items).toMatchObject([
      { identity: 'npm:@acme/tool', outcome: 'upgraded', from: '1.0.0', to: '2.0.0' },
      { outcome: 'current', from: '2.0.0' },
      { outcome: 'held', detail: 'it is an alias of ahead' },
    ]);
    expect(fs.readdirSync(world.path(`${PREFIX}/bin`))).toEqual(['new', 'tool']);

    world.write('~/.npmrc', 'registry=http://127.0.0.1:9/\nfetch-retries=0\n');
    world.env.npm_config_prefix = world.path('~/elsewhere');
    expect(world.niwa('undo').stderr).toContain(
      'upgraded in ~/.npm-global/lib/node_modules, which',
    );
    world.env.npm_config_prefix = world.path(PREFIX);
    world.undo();
    expect(world.snapshot(PREFIX)).toEqual(before);
    const offline = world.niwa('upgrade', '--dry-run');
    expect([offline.code, offline.stderr]).toEqual([1, expect.stringContaining('ECONNREFUSED')]);
  });

  test.runIf(hasTools('mise'))(
    'a global goes to the node that mise has just made active, and is offered no version that needs a newer one',
    async () => {
      const { upstream, world } = await withNpm();
      upstream.publish('left', '1.0.0');
      world.write('~/.npmrc', world.read('~/.npmrc').replace(/^prefix=.*\n/m, ''));
      // Each node keeps its globals under its own folder, and this shell still has an earlier one.
      const npmFor = (prefix) => `npm_config_prefix="${prefix}" exec '${upstream.npm}' "$@"`;
      world.write('~/npm', `#!/bin/sh\n${npmFor(`\${0%/bin/npm}`)}\n`, 0o755);
      const install = 'cp ~/npm "$ASDF_INSTALL_PATH/bin"';
      useRealMise(world, { node: { versions: ['22.1.0'], install } });
      world.program('npm', npmFor(world.path(PREFIX)));

      world.config('niwa.mise.tool { node = "22" }', 'niwa.npm.global "left"');
      expect(world.apply().stdout).toContain('mise activate');
      expect(
        ['~/.local/share/mise/installs/node/22.1.0', PREFIX].map((prefix) =>
          world.has(`${prefix}/lib/node_modules/left`),
        ),
      ).toEqual([true, false]);

      upstream.publish('left', '2.0.0', { engines: { node: '>=999' } });
      const { stdout } = world.ok('check', '--upstream');
      expect(stdout).toMatch(/mise was not asked.*2\.0\.0 needs Node >=999/s);
      expect(stdout).not.toContain('is out');
    },
  );
});
