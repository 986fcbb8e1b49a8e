// These run when NIWA_REAL_BREW is the path of a `bin/brew` that may be changed, and is not root's.
// The scratch machine is otherwise the usual Mac, so that casks are not passed over.
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { BrewWorld, REAL_BREW, TAP } from '../support/real-brew.ts';
import { useRealMise } from '../support/real-mise.ts';
import { hasTools } from '../support/real-tools.ts';

const ONE = 'app "payload/One.app"';
const BOTH = `${ONE}\napp "payload/Two.app"`;
const unsettled = (world) =>
  Object.fromEntries(Object.entries(world.states()).filter(([, state]) => state !== 'in-sync'));

describe.runIf(REAL_BREW)('the real Homebrew', { timeout: 20 * 60_000 }, () => {
  test.runIf(hasTools('mise'))(
    'a whole config is applied, changed by hand, pulled and undone',
    () => {
      const world = new BrewWorld();
      useRealMise(world, { widget: { versions: ['1.0.0', '2.0.0'] } });
      world.formula('plain', 'def caveats = "Read this.\\nAnd this."');
      world.formula('hidden', 'keg_only "it is a test"');
      world.cask('app', ONE);
      world.cask('extra', 'app "payload/Two.app"');
      world.write('@self/files/zshrc', 'first\n');
      world.config(
        world.publish(),
        `niwa.brew.formula { "${TAP}/niwa-plain", "niwa-hidden" }`,
        'niwa.brew.cask "niwa-app"',
        'niwa.mise.tool { widget = "1" }',
        'niwa.file("~/.zshrc", { source = "@self/files/zshrc" })',
      );
      expect(world.apply().stdout).toMatch(/niwa-plain .*brew says: Read this. And this./);
      expect(world.apply('--verify').stdout).toContain('Verified: 6 in sync');
      expect(world.run(world.brew.at('bin/niwa-plain'))).toBe('works\n');
      expect(world.run('mise', 'current', 'widget')).toBe('1.0.0\n');

      world.write('~/.zshrc', 'second\n');
      world.run('brew', 'install', '--cask', 'niwa-extra');
      world.run('brew', 'unlink', 'niwa-plain');
      fs.rmSync(world.brew.at('opt/niwa-hidden'));
      world.remove(world.brew.app('One.app'));
      expect(unsettled(world)).toEqual({
        [`brew.formula:${TAP}/niwa-plain`]: 'missing',
        'brew.formula:niwa-hidden': 'missing',
        'brew.cask:niwa-app': 'missing',
        'file:~/.zshrc': 'drift',
      });
      const repo = world.snapshot('@self');
      world.ok('pull', '~/.zshrc', `${TAP}/niwa-extra`);
      expect(world.read('@self/files/zshrc')).toBe('second\n');
      expect(world.states()).toHaveProperty([`brew.cask:${TAP}/niwa-extra`], 'in-sync');
      world.apply('--verify');
      expect(
        ['bin/niwa-plain', 'opt/niwa-hidden', 'bin/niwa-hidden'].map((each) =>
          world.has(world.brew.at(each)),
        ),
      ).toEqual([true, true, false]);
      expect(world.read(world.brew.app('One.app/app'))).toBe('One');

      world.undo();
      world.undo();
      expect(world.snapshot('@self')).toEqual(repo);
      world.run('brew', 'uninstall', '--cask', 'niwa-extra');
      world.remove(world.brew.app('One.app'));
      world.undo('--force');
      expect(new Set(Object.values(world.states()))).toEqual(new Set(['pending']));
      expect(world.run('brew', 'list', '-1') + world.run('brew', 'tap')).not.toContain('niwa-');
    },
  );

  test('a failed adoption leaves the apps where they were, and undoing a good one does too', () => {
    const world = new BrewWorld();
    world.cask('faulty', `${BOTH}\npostflight { raise "no luck" }`);
    world.cask('sound', BOTH);
    for (const app of ['One', 'Two']) world.write(world.brew.app(`${app}.app/app`), app, 0o755);
    const apps = () => world.snapshot(world.brew.app(''));
    const before = apps();
    const tap = world.publish();

    world.config(tap, 'niwa.brew.cask "niwa-faulty"');
    const { code, stderr } = world.niwa('apply', '--yes');
    expect(stderr).toMatch(/One.app is as it was.*no luck/s);
    expect([code, apps()]).toEqual([1, before]);

    world.config(tap, 'niwa.brew.cask "niwa-sound"');
    expect(world.apply('--verify').stdout).toContain('adopted');
    world.undo();
    expect(apps()).toEqual(before);

    world.run('brew', 'pin', '--cask', 'niwa-sound');
    world.apply();
    world.config(tap);
    expect(world.niwa('pull', '--remove', 'niwa-sound').stderr).toContain('brew unpin --cask');
  });

  test('what brew leaves undone, or does on the way, is seen', () => {
    const world = new BrewWorld();
    const seed = `${world.folder}/seed`;
    world.formula('lib');
    world.formula('top', `depends_on "${TAP}/niwa-lib"\ndef post_install = File.read("${seed}")`);
    world.formula('retired', 'disable! date: "2020-01-01", because: :unmaintained');
    world.link(`${world.source}/Aliases/niwa-alias`, '../Formula/niwa-lib.rb');
    const tap = world.publish();
    const formulae = (...names) => `niwa.brew.formula { "${names.join('", "')}" }`;
    world.config(tap, formulae('niwa-lib'));
    world.apply();
    world.run('brew', 'tab', '--no-installed-on-request', 'niwa-lib');
    world.apply('--verify');
    expect(world.brew.receipt('niwa-lib').installed_on_request).toBe(true);

    world.formula('lib', '', '2.0');
    world.publish();
    world.config(tap, formulae('niwa-alias', 'niwa-retired', 'niwa-test/other/thing'));
    expect(world.niwa('check', '--upstream').stdout).toMatch(
      /outdated +brew.formula:niwa-alias +2.0 is out\n.*gone .*disabled it\n.*unreachable .*not tapped yet/,
    );

    world.config(tap, formulae('niwa-lib', `${TAP}/niwa-top`));
    expect(world.niwa('apply', '--yes').stderr).toMatch(
      /post-install step failed; brew also upgraded niwa-lib 1.0 → 2.0/,
    );
    expect(unsettled(world)).toEqual({ [`brew.formula:${TAP}/niwa-top`]: 'pending' });
    world.write(seed, '');
    world.run('brew', 'uninstall', '--ignore-dependencies', 'niwa-lib');
    expect(unsettled(world)).toHaveProperty(['brew.formula:niwa-lib'], 'missing');
    world.apply('--verify');
    expect(world.run(world.brew.at('bin/niwa-lib'))).toBe('works\n');

    world.config();
    world.ok('pull', '--remove', 'niwa-top');
    world.ok('pull', '--remove', TAP, 'niwa-lib');
    expect(world.run('brew', 'list', '-1') + world.run('brew', 'tap')).not.toContain('niwa-');
    expect(world.undo().stdout).toMatch(/niwa-lib .*as 2.0, not the 1.0 that was removed/);
  });

  test('an upgrade moves a library with its dependent, leaves a pin, and is rolled back', () => {
    const world = new BrewWorld();
    const release = (version) => {
      world.bottled('lib', '', version);
      world.bottled('top', `depends_on "${TAP}/niwa-lib"`, version);
      world.bottled('hidden', 'keg_only "it is a test"', version);
      world.bottled('held', '', version);
      world.cask('app', ONE, version);
      world.cask('restless', 'app "payload/Two.app"\nauto_updates true', version);
      return world.publish();
    };
    world.link(`${world.source}/Aliases/niwa-alias`, '../Formula/niwa-lib.rb');
    world.config(
      release('1.0'),
      'niwa.brew.formula { "niwa-alias", "niwa-hidden", "niwa-held" }',
      'niwa.brew.cask { "niwa-app", "niwa-restless" }',
    );
    world.apply();
    world.run('brew', 'install', 'niwa-top');
    world.run('brew', 'pin', 'niwa-held');
    release('2.0');
    // With this, brew lists an app that updates itself.
    world.env.HOMEBREW_UPGRADE_GREEDY = '1';
    const programs = ['bin/niwa-lib', 'bin/niwa-top', 'opt/niwa-hidden/bin/niwa-hidden'];
    const versions = () => programs.map((each) => world.run(world.brew.at(each)).trim());
    const kegs = () => ['Cellar', 'opt', 'bin'].map((each) => world.snapshot(world.brew.at(each)));
    const before = kegs();

    const { stdout, stderr } = world.ok('upgrade', '--yes');
    expect(stderr).toMatch(/Will move with them\n.*niwa-top +1.0 → 2.0/);
    expect(stdout).toMatch(/Moved with them\n.*niwa-top +1.0 → 2.0/);
    expect(stdout).toMatch(/niwa-held +1.0 → 2.0; pinned\n.*niwa-restless .*it updates itself/);
    expect(stdout).toContain('6 packages: 4 upgraded, 2 held back');
    expect(versions()).toEqual(['2.0', '2.0', '2.0']);
    expect(['niwa-app', 'niwa-restless'].map((each) => world.brew.caskVersion(each))).toEqual([
      '2.0',
      '1.0',
    ]);

    expect(world.undo().stdout).toContain('3 undone, 1 irreversible');
    expect([versions(), kegs(), unsettled(world)]).toEqual([['1.0', '1.0', '1.0'], before, {}]);
    expect(world.run('brew', 'developer')).toContain('disabled');

    world.ok('upgrade', '--yes', 'niwa-lib', 'niwa-hidden');
    world.run('brew', 'cleanup', 'niwa-top');
    expect(
      world.json('undo', '--yes').steps.map(({ identity, detail }) => [identity, detail]),
    ).toEqual([
      ['brew.formula:niwa-top', 'it stays: its 1.0 keg is gone'],
      ['brew.formula:niwa-alias', 'it stays with niwa-top'],
      ['brew.formula:niwa-hidden', 'back to 1.0'],
    ]);
    expect(versions()).toEqual(['2.0', '2.0', '1.0']);
  });

  test('a failed upgrade stops no other, and a roll-back that cannot link changes nothing', () => {
    const world = new BrewWorld();
    world.formula('sound');
    world.bottled('faulty', '', '1.0');
    world.config(world.publish(), 'niwa.brew.formula { "niwa-faulty", "niwa-sound" }');
    world.apply();
    world.bottled('sound', '', '2.0');
    world.formula('faulty', 'def patch = raise("no luck")', '2.0');
    world.publish();
    expect(world.json('upgrade', '--yes')).toMatchObject({
      ok: false,
      items: [
        { outcome: 'failed', from: '1.0', to: null },
        { outcome: 'upgraded', to: '2.0' },
      ],
    });

    world.write(world.brew.at('Cellar/niwa-sound/1.0/bin/niwa-extra'), '', 0o755);
    world.write(world.brew.at('bin/niwa-extra'), 'mine');
    expect(world.niwa('undo', '--yes').stderr).toContain('Could not symlink bin/niwa-extra');
    expect(world.run(world.brew.at('bin/niwa-sound'))).toBe('2.0\n');
    expect([world.read(world.brew.at('bin/niwa-extra')), unsettled(world)]).toEqual(['mine', {}]);
    world.remove(world.brew.at('bin/niwa-extra'));
    world.undo();
    expect(world.run(world.brew.at('bin/niwa-sound'))).toBe('works\n');
  });

  test('link and args are as brew understands them, and are undone', () => {
    const world = new BrewWorld();
    world.formula('plain', 'option "with-more", "More"');
    world.formula('hidden', 'keg_only "it is a test"');
    world.cask('app', ONE);
    const apps = `${world.folder}/apps`;
    world.config(
      world.publish(),
      'niwa.brew.formula { name = "niwa-plain", link = false, args = { "--with-more" } }',
      'niwa.brew.formula { name = "niwa-hidden", link = true }',
      `niwa.brew.cask { name = "niwa-app", args = { "--appdir=${apps}" } }`,
    );
    world.apply('--verify');
    const there = () =>
      [world.brew.at('bin/niwa-plain'), world.brew.at('bin/niwa-hidden'), `${apps}/One.app`].map(
        (file) => world.has(file),
      );
    expect(there()).toEqual([false, true, true]);
    expect(world.read(world.brew.at('opt/niwa-plain/INSTALL_RECEIPT.json'))).toMatch(
      /"used_options": \[\s*"--with-more"/,
    );
    world.undo();
    expect(there()).toEqual([false, false, false]);
  });
});
