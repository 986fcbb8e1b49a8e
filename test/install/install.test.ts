// These use the npm registry, so they have a command of their own: `pnpm test:install`.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { publint } from 'publint';
import { expect, test } from 'vitest';
import { tryGitSettings, tryReviewLock, tryWithGitKind } from '../support/examples.ts';
import { CHECKOUT, World } from '../support/world.ts';

const LIBRARIES = ['reconcile', 'lockfile', 'sdk'];
const SLOW = { timeout: 400_000 };

/** As from a person's own shell, with nothing that pnpm has set for its scripts. */
function sh(cwd, program, ...args) {
  const own = Object.entries(process.env).filter(
    ([name]) =>
      !/^(npm_(package|lifecycle|command|execpath|config_user_agent)|pnpm_|VITEST|NODE_ENV)/i.test(
        name,
      ),
  );
  const run = spawnSync(program, args, { cwd, env: Object.fromEntries(own), encoding: 'utf8' });
  expect(run.status, run.stdout + run.stderr).toBe(0);
}

function pack(world, folder) {
  const into = fs.mkdtempSync(`${world.folder}/packed-`);
  sh(`${CHECKOUT}/${folder}`, 'pnpm', 'pack', '--pack-destination', into);
  return `${into}/${fs.readdirSync(into)[0]}`;
}

const SOURCES = {
  'the tarball': (world) => ['--offline', pack(world, '.')],
  // This is the last commit, without any changes since.
  'a git URL': () => ['--prefer-offline', `git+file://${CHECKOUT}`],
};

test.each(Object.keys(SOURCES))(
  'installed from %s, niwa applies, pulls and formats',
  SLOW,
  (source) => {
    const world = new World({ spawns: true });
    const prefix = `${world.folder}/global`;
    const settings = ['--global', '--prefix', prefix, '--allow-git=all', '--no-audit'];
    sh(world.folder, 'npm', 'install', ...settings, ...SOURCES[source](world));
    world.binary = `${prefix}/bin/niwa`;
    expect(fs.realpathSync(world.binary)).toContain(prefix);
    sh(world.folder, 'env', `XDG_CACHE_HOME=${world.folder}`, world.binary, '--version');
    expect(fs.readdirSync(`${prefix}/lib/node_modules/niwa/apps/cli/dist`)).toEqual(
      expect.arrayContaining([
        'THIRD-PARTY-NOTICES.txt',
        'lock-darwin-arm64.node',
        'lock-darwin-x64.node',
      ]),
    );

    world.config('niwa.dock {   tilesize = 48 }', 'niwa.file("~/a", { content = "one" })');
    world.apply('--verify');
    world.set('com.apple.dock', { tilesize: 32 });
    world.ok('pull', '--all');
    world.ok('fmt');
    expect(world.read('@self/init.luau')).toContain('niwa.dock { tilesize = 32 }');
  },
);

test(
  'a project installs the packed libraries, type-checks, and runs an example of each',
  SLOW,
  async () => {
    const world = new World({ spawns: true });
    const tarballs = LIBRARIES.map((name) => pack(world, `packages/${name}`));
    world.write('~/package.json', '{ "type": "module" }');
    sh(
      world.home,
      'npm',
      'install',
      '--prefer-offline',
      '--no-audit',
      '--ignore-scripts',
      '@types/node@20',
      ...tarballs,
    );
    for (const name of LIBRARIES) {
      const pkgDir = world.path(`~/node_modules/@niwa/${name}`);
      expect((await publint({ pkgDir, pack: false })).messages).toEqual([]);
      fs.cpSync(`${pkgDir}/examples`, world.path('~/src'), { recursive: true });
    }
    const compilerOptions = {
      strict: true,
      module: 'nodenext',
      types: ['node'],
      rootDir: 'src',
      outDir: 'out',
    };
    world.write('~/tsconfig.json', JSON.stringify({ compilerOptions }));
    sh(world.home, `${CHECKOUT}/node_modules/.bin/tsc`);
    tryGitSettings([world.path('~/out/git-settings.js')]);
    tryReviewLock([world.path('~/out/review-lock.js')]);
    tryWithGitKind([world.path('~/out/with-git-kind.js')]);
    expect(world.read('~/node_modules/@niwa/sdk/dist/THIRD-PARTY-NOTICES.txt')).toContain('Roblox');
  },
);
