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
});
