import fs from 'node:fs';
import { expect, test } from 'vitest';
import { World } from '../support/world.ts';
import { crashesOf } from './crashes.ts';
import { ok } from './stories.ts';

const SLOW = { timeout: 480_000 };

/** The real npm is too slow to run at every crash. This one replaces a folder and links its program. */
const NPM = `
cd "$npm_config_prefix/lib/node_modules"
case $1 in
  outdated) echo '{ "left": { "wanted": "2.0.0" } }'; exit 1 ;;
  install) rm -r left/*; echo '{ "version": "2.0.0" }' > left/package.json; rm -f "$STAND_INS/linked" ;;
  rebuild) : > "$STAND_INS/linked" ;;
esac`;

/** A library that its undeclared dependent follows, a keg-only formula, and an npm global with a patch. */
function behind(prefix) {
  const folder = `${prefix}/lib/node_modules/left`;
  const world = new World();
  const formulae = ['pcre2', 'ripgrep', 'libpq'];
  for (const name of formulae) world.brew.pour(name);
  world.faults({ outdated: formulae });
  world.program('npm', NPM);
  fs.rmSync(`${world.env.PATH}/mise`);
  world.env.npm_config_prefix = world.path(prefix);
  world.write(`${folder}/package.json`, '{ "version": "1.0.0" }');
  world.write(`${folder}/patch.js`, 'patched');
  world.write(`${world.env.STAND_INS}/linked`, '');
  world.config('niwa.brew.formula { "pcre2", "libpq" }', 'niwa.npm.global "left"');
  const packages = () => [
    world.snapshot(world.brew.at()),
    world.snapshot(prefix),
    world.has(`${world.env.STAND_INS}/linked`),
  ];
  const versions = () => [
    ...formulae.map((name) => world.brew.version(name)),
    JSON.parse(world.read(`${folder}/package.json`)).version,
  ];
  return { world, folder, packages, versions };
}

test('an upgrade survives a crash at every step', SLOW, async () => {
  // What npm writes is its own to sync, so here it lies where a power cut loses nothing.
  const { world, packages, versions } = behind('~/.local/npm');
  const before = packages();
  const { points, crashes, check } = await crashesOf({
    world,
    run: ['upgrade', { yes: true }],
    again() {
      // A formula that brew may have been at work on is installed again first, as `upgrade` advises.
      if (world.niwa('upgrade', '--dry-run').stderr.includes('did not finish')) world.apply();
      return ['upgrade', { yes: true }];
    },
    arrived: async () => expect(versions()).toEqual(['2.0', '2.0', '2.0', '2.0.0']),
  });
  expect(points).toBeGreaterThan(30);
  for (const [at, crash] of crashes.entries()) {
    await check(crash, at % 2 === 0);
    expect(packages(), crash.name).toEqual(before);
  }
});

test('so does its undo', SLOW, async () => {
  const { world, packages } = behind('~/npm');
  const before = packages();
  await ok(world, 'upgrade', { yes: true });
  const { points, crashes, check } = await crashesOf({
    world,
    run: ['undo', { yes: true }],
    arrived: async () => expect(packages()).toEqual(before),
    takesBack: true,
  });
  expect(points).toBeGreaterThan(20);
  for (const crash of crashes) await check(crash, true);
});

test('a package whose manifest a crash has torn is rolled back all the same', async () => {
  const { world, folder, packages } = behind('~/npm');
  const before = packages();
  await ok(world, 'upgrade', { yes: true });
  world.write(`${folder}/package.json`, '{ "vers');
  await ok(world, 'undo', { yes: true });
  expect(packages()).toEqual(before);
});
