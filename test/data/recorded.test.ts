// Property lists and Homebrew files that real systems wrote. They belong to other people and are
// not in this repository: NIWA_TEST_DATA names the folder that holds them.
import fs from 'node:fs';
import { integer, mapEntries, real, Uid } from '@niwa/model';
import { parsePlist } from '@niwa/plist';
import { describe, expect, test } from 'vitest';
import { folderName } from '../../packages/probes-tools/src/mise/installs.ts';
import { pickAssets } from '../../packages/probes-tools/src/release/assets.ts';
import { DATA } from '../support/data.ts';
import { World } from '../support/world.ts';

function expected(node) {
  const [[type, body]] = Object.entries(node);
  const readers = {
    int: () => integer(BigInt(body)),
    real: () => real(body),
    date: () => ({
      asymmetricMatch: (date) => date instanceof Date && Math.abs(date - Date.parse(body)) <= 1,
    }),
    data: () => new Uint8Array(Buffer.from(body, 'base64')),
    uid: () => new Uid(body),
    array: () => body.map(expected),
    dict: () => mapEntries(body, expected),
  };
  return readers[type]?.() ?? body;
}

describe.skipIf(!DATA)('recorded files', () => {
  test('every property list reads to its expected values', () => {
    const names = fs.readdirSync(`${DATA}/plists`).filter((name) => name.endsWith('.plist'));
    expect(names.length).toBeGreaterThan(0);
    for (const name of names) {
      const file = `${DATA}/plists/${name}`;
      const values = JSON.parse(fs.readFileSync(file.replace(/plist$/, 'expected.json'), 'utf8'));
      expect(parsePlist(fs.readFileSync(file)), name).toStrictEqual(expected(values));
    }
  });

  test.each([
    // Between the two Docks, a beta browser was also swapped for the released one.
    [
      'com.apple.dock',
      'dock-2020',
      'dock-2022',
      ['largesize', 'persistent-apps', 'showAppExposeGestureEnabled', 'tilesize'],
    ],
    ['NSGlobalDomain', 'global-2023-03', 'global-2023-04', []],
  ])(
    'of all that changed in a real %s, only settings are proposed',
    (domain, before, after, keys) => {
      const world = new World();
      const load = (name) =>
        world.write(
          world.preferences.fileOf(domain),
          fs.readFileSync(`${DATA}/plists/${name}.plist`),
        );
      world.config();
      load(before);
      world.ok('pull');
      load(after);
      expect(world.proposals()).toEqual(keys.map((key) => `defaults:${domain}:${key}`));
      world.ok('pull', '--all');
      expect(world.proposals()).toEqual([]);
    },
  );

  test('every pick among the assets of real releases is right', () => {
    const recorded = JSON.parse(fs.readFileSync(`${DATA}/packages/github-assets.json`, 'utf8'));
    const releases = Array.isArray(recorded) ? recorded : recorded.releases;
    expect(releases.length).toBeGreaterThan(0);
    for (const { repo, assets, pick } of releases) {
      expect(
        mapEntries(pick, (_, platform) => pickAssets(assets, platform)),
        repo,
      ).toEqual(mapEntries(pick, (name) => (name ? [name] : [])));
    }
  });

  test('tools have the folders that mise gives them', () => {
    const names = JSON.parse(fs.readFileSync(`${DATA}/packages/mise-directory-names.json`, 'utf8'));
    expect(mapEntries(names, (_, tool) => folderName(tool))).toEqual(names);
  });

  test("a real Homebrew prefix reads as Homebrew's own rules have it", () => {
    const world = new World();
    const receipt = (name) => fs.readFileSync(`${DATA}/packages/brew-receipt-${name}.json`);
    const receipts = {
      widget: 'tap',
      pcre2: 'dependency',
      'python@3.14': 'aliases',
      ripgrep: 'macos-older',
    };
    for (const line of fs
      .readFileSync(`${DATA}/packages/brew-prefix-tree.tsv`, 'utf8')
      .trimEnd()
      .split('\n')) {
      const [type, name, to] = line.split('\t');
      const [shelf, owner] = name.split('/');
      const path = world.brew.at(name);
      if (type === 'd') fs.mkdirSync(path, { recursive: true });
      else if (type === 'l') world.link(path, to);
      else if (!name.endsWith('RECEIPT.json')) world.write(path, '{}');
      else
        world.write(
          path,
          receipt(shelf === 'Caskroom' ? 'cask' : (receipts[owner] ?? 'requested')),
        );
    }
    const actual = (call, name) => {
      world.config(`niwa.brew.${call} "${name}"`);
      const explained = world.json('explain', `brew.${call}:${name}`);
      return explained.actual ?? explained.state;
    };

    const formulae = {
      jq: 'installed, 1.1',
      fd: 'pending',
      slow: 'pending',
      clash: 'installed, 1.0',
      kegonly: 'installed, 1.0',
      NVIM: 'installed, 1.0',
      rg: 'installed, 1.0',
      python: 'installed, 1.0_1',
      pcre2: 'installed, 1.0',
      oldtool: 'installed, 1.0',
      'acme/tools/widget': 'installed, 1.0',
      'acme/tools/gadget': 'pending',
      'acme/tools/jq': 'unknown',
    };
    const casks = {
      'demo-app': 'installed, 1.0',
      'demo-cli': 'installed, 1.0',
      tapcask: 'installed, 1.0',
      jq: 'pending',
    };
    expect(mapEntries(formulae, (_, name) => actual('formula', name))).toEqual(formulae);
    expect(mapEntries(casks, (_, name) => actual('cask', name))).toEqual(casks);
    expect(actual('tap', 'acme/tools')).toBe('tapped');
  });
});
