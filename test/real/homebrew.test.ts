// These run when NIWA_REAL_BREW is the path of a `bin/brew` that may be changed, and is not root's.
// The scratch machine is otherwise the usual Mac, so that casks are not passed over.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { BrewWorld, REAL_BREW, TAP } from '../support/real-brew.ts';
import { useRealMise } from '../support/real-mise.ts';
import { hasTools } from '../support/real-tools.ts';
import { onTerminal } from '../support/terminal.ts';
// There is only one Homebrew, and test files run side by side, so this story runs from here.
import './homebrew-second-home.ts';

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

/** Ruby for a step that says which process runs it, and then waits for as long as a file is there. */
function holdingStep(world) {
  const [hold, reached] = [`${world.folder}/hold`, `${world.folder}/reached`];
  world.write(hold, '');
  return {
    ruby: `File.write("${reached}", Process.getpgrp.to_s); sleep 0.1 while File.exist?("${hold}")`,
    release: () => world.remove(hold),
    /** Runs a verb up to that step, and signals niwa. With `alsoBrew`, brew's process group is killed too. */
    async stop(signal, args, { alsoBrew = false } = {}) {
      const options = { env: world.env, detached: true, stdio: ['ignore', 'pipe', 'ignore'] };
      const niwa = spawn(process.execPath, world.argv(...args), options);
      const [printed, ended] = [niwa.stdout.toArray(), once(niwa, 'exit')];
      const brew = await vi.waitUntil(
        () => world.has(reached) && Number(world.read(reached)),
        300_000,
      );
      niwa.kill(signal);
      if (alsoBrew) process.kill(-brew, 'SIGKILL');
      await ended;
      return (await printed).join('');
    },
  };
}

describe.runIf(REAL_BREW)(
  "the real Homebrew and a person's own apps",
  { timeout: 20 * 60_000 },
  () => {
    function withOwnApp(stanzas) {
      const world = new BrewWorld();
      world.cask('app', typeof stanzas === 'string' ? stanzas : stanzas(world));
      world.write(world.brew.app('One.app/app'), 'mine');
      world.config(world.publish(), 'niwa.brew.cask "niwa-app"');
      return { world, read: () => world.read(world.brew.app('One.app/app')) };
    }

    test('an adopted app that is removed comes back as it was', () => {
      const { world, read } = withOwnApp(`${ONE}\nauto_updates true`);
      world.apply();
      expect(world.ok('remove', '--yes', 'brew.cask:niwa-app').output).toContain('is kept in');
      expect(world.has(world.brew.app('One.app'))).toBe(false);
      world.undo();
      expect([read(), unsettled(world)]).toEqual(['mine', {}]);
    });

    test('an app that brew will not adopt is replaced, and undo brings it back', () => {
      const { world, read } = withOwnApp(ONE);
      expect(world.apply('--verify').stdout).toContain('replaced');
      expect(read()).toBe('One');
      world.undo();
      expect([read(), world.brew.installed('cask')]).toEqual(['mine', []]);
    });

    test('an app from the App Store is found in the folder that args name, and is left', () => {
      const world = new BrewWorld();
      const apps = `${world.folder}/my apps`;
      world.cask('app', `${ONE}\nauto_updates true`);
      world.write(`${apps}/One.app/Contents/_MASReceipt/receipt`, '');
      world.config(
        world.publish(),
        `niwa.brew.cask { name = "niwa-app", args = { "--appdir=${apps}" } }`,
      );
      expect(world.niwa('apply', '--yes').stderr).toContain('One.app is from the App Store');
      expect(world.brew.installed('cask')).toEqual([]);
    });

    test('an app that an installer overwrites is archived first', () => {
      const { world, read } = withOwnApp((world) => {
        const app = world.brew.app('One.app/app');
        const script = `executable: "/bin/sh", args: ["-c", "echo new > ${app}"]`;
        return `name "One"\ninstaller script: { ${script} }`;
      });
      const [, copy] = /is kept in (.*)\.$/m.exec(world.apply('--verify').output);
      expect([read(), world.read(`${copy}/app`)]).toEqual(['new\n', 'mine']);
    });

    test('a brew that outlives a killed niwa is waited for, and the app that it deletes comes back', async () => {
      let step: ReturnType<typeof holdingStep>;
      const { world, read } = withOwnApp((world) => {
        step = holdingStep(world);
        return `${ONE}\nauto_updates true\npostflight { ${step.ruby}; raise "no luck" }`;
      });
      await step.stop('SIGKILL', ['apply', '--yes']);
      const terminal = onTerminal(world, 'undo', '--yes');
      await terminal.answer('Waiting for the brew', '');
      step.release();
      await terminal.ended;
      expect([read(), world.brew.installed('cask')]).toEqual(['mine', []]);
    });
  },
);

describe.runIf(REAL_BREW)(
  'the real Homebrew, where a receipt misleads',
  { timeout: 20 * 60_000 },
  () => {
    test.each(['SIGINT', 'SIGKILL'])(
      "a cask's upgrade that gets %s is repaired",
      async (signal) => {
        const world = new BrewWorld();
        world.cask('app', ONE);
        world.config(world.publish(), 'niwa.brew.cask "niwa-app"');
        world.apply();
        const step = holdingStep(world);
        world.cask('app', `preflight { ${step.ruby} }\n${ONE}`, '2.0');
        world.publish();
        const printed = await step.stop(signal, ['upgrade', '--yes'], {
          alsoBrew: signal === 'SIGKILL',
        });
        step.release();
        expect(printed).not.toMatch(/upgraded +brew.cask/);
        expect(fs.readdirSync(world.brew.app('One.app'))).toEqual([]);
        expect(unsettled(world)).toEqual({ 'brew.cask:niwa-app': 'missing' });
        world.apply('--verify');
        expect(world.read(world.brew.app('One.app/app'))).toBe('One');
      },
    );

    test.each(['niwa-lib', 'niwa-top'])(
      'a post-install step that is killed in an install of %s runs again',
      async (name) => {
        const world = new BrewWorld();
        const [step, done] = [holdingStep(world), `${world.folder}/done`];
        world.formula('lib', `def post_install\n${step.ruby}\nFile.write("${done}", "")\nend`);
        world.formula('top', `depends_on "${TAP}/niwa-lib"`);
        world.config(world.publish(), `niwa.brew.formula "${name}"`);
        await step.stop('SIGKILL', ['apply', '--yes'], { alsoBrew: true });
        step.release();
        expect(world.has(done)).toBe(false);
        world.apply('--verify');
        expect(world.has(done)).toBe(true);
      },
    );

    test("a formula's upgrade that is killed in its build is finished, and the old keg stays", async () => {
      const world = new BrewWorld();
      world.bottled('lib', '', '1.0');
      world.config(world.publish(), 'niwa.brew.formula "niwa-lib"');
      world.apply();
      const step = holdingStep(world);
      world.formula('lib', `def patch\n${step.ruby}\nend`, '2.0');
      world.publish();
      await step.stop('SIGKILL', ['upgrade', '--yes'], { alsoBrew: true });
      step.release();
      world.apply('--verify');
      expect(world.run(world.brew.at('bin/niwa-lib'))).toBe('works\n');
      expect(fs.readdirSync(world.brew.at('Cellar/niwa-lib'))).toEqual(['1.0', '2.0']);
    });

    test('a dependency and the links of programs come back', () => {
      const world = new BrewWorld();
      world.formula('lib');
      world.formula('top', `depends_on "${TAP}/niwa-lib"`);
      world.cask('tool', 'binary "payload/tool", target: "niwa-tool"');
      world.config(world.publish(), 'niwa.brew.formula "niwa-top"', 'niwa.brew.cask "niwa-tool"');
      world.apply();
      const before = world.snapshot(world.brew.at('bin'));
      world.run('brew', 'uninstall', '--ignore-dependencies', 'niwa-lib');
      for (const name of ['niwa-top', 'niwa-tool']) fs.rmSync(world.brew.at('bin', name));
      expect(Object.values(unsettled(world))).toEqual(['missing', 'missing']);
      world.apply('--verify');
      expect(world.snapshot(world.brew.at('bin'))).toEqual(before);
      expect(world.brew.receipt('niwa-lib').installed_on_request).toBe(false);
    });

    test('the next version of a formula is on PATH once the one before it is removed', () => {
      const world = new BrewWorld();
      for (const name of ['db@15', 'db@16']) world.formula(name, 'keg_only :versioned_formula');
      const tap = world.publish();
      for (const name of ['niwa-db@15', 'niwa-db@16']) {
        world.config(tap, `niwa.brew.formula "${name}"`);
        world.apply();
      }
      world.ok('pull', '--remove', 'niwa-db@15');
      expect(unsettled(world)).toEqual({ 'brew.formula:niwa-db@16': 'missing' });
      world.apply('--verify');
      expect(world.linkText(world.brew.at('bin/niwa-db'))).toContain('niwa-db@16');
      world.undo();
      world.undo();
      expect(world.linkText(world.brew.at('bin/niwa-db'))).toContain('niwa-db@15');
    });

    test('what brew will not load is not current, and keeps no other from an answer', () => {
      const world = new BrewWorld();
      for (const name of ['old', 'plain']) world.formula(name);
      const tap = world.publish();
      world.config(tap, 'niwa.brew.formula { "niwa-old", "niwa-plain" }');
      world.apply();
      world.remove(`${world.source}/Formula/niwa-old.rb`);
      world.write(`${world.source}/formula_renames.json`, '{ "niwa-old": "niwa-new" }');
      for (const name of ['new', 'plain']) world.formula(name, '', '2.0');
      world.publish();
      const outcomes = () => world.json('upgrade', '--dry-run').items.map(({ outcome }) => outcome);
      expect(outcomes()).toEqual(['unknown', 'outdated']);
      world.run('brew', 'untrust', TAP);
      expect(outcomes()).toEqual(['unknown', 'unknown']);
    });

    test('undo of an upgrade leaves a formula whose old library is gone', () => {
      const world = new BrewWorld();
      world.formula('lib');
      world.formula('top', `depends_on "${TAP}/niwa-lib"`);
      world.config(world.publish(), 'niwa.brew.formula "niwa-top"');
      world.apply();
      world.formula('top', '', '2.0');
      world.publish();
      world.ok('upgrade', '--yes');
      world.run('brew', 'uninstall', '--ignore-dependencies', 'niwa-lib');
      expect(world.undo().stdout).toContain('its 1.0 keg needs niwa-lib, which is gone');
      expect(world.brew.version('niwa-top')).toBe('2.0');
    });
  },
);
