import { formatPlist } from '@niwa/plist';
import { expect, test } from 'vitest';
import { World } from '../../../../test/support/world.ts';

const HOT_KEYS = 'com.apple.symbolichotkeys';

function nextMac({ repo }) {
  const world = new World();
  world.repo = repo;
  world.apply('--verify');
  return world;
}

test('a shortcut of which one part was captured reaches the next Mac whole', () => {
  const world = new World();
  world.set('org.example', { leftHalf: { keyCode: 123, modifierFlags: 786432 }, other: 1 });
  world.config();
  const leftHalf = { keyCode: 4, modifierFlags: 786432 };
  world.ok(
    'capture',
    '--all',
    '--',
    'defaults',
    'write',
    'org.example',
    'leftHalf',
    formatPlist(leftHalf),
  );
  expect(nextMac(world).preferences.read('org.example')).toEqual({ leftHalf });
});

test('a system shortcut is pulled whole, and without its neighbours', () => {
  const world = new World();
  const shortcut = (key) => ({
    enabled: true,
    value: { parameters: [32, key, 1048576], type: 'standard' },
  });
  world.set(HOT_KEYS, { AppleSymbolicHotKeys: { 64: shortcut(49), 65: shortcut(50) } });
  world.config();
  world.apply();
  world.set(HOT_KEYS, { AppleSymbolicHotKeys: { 64: shortcut(36), 65: shortcut(50) } });
  world.ok('pull', '--all');
  expect(nextMac(world).preferences.read(HOT_KEYS)).toEqual({
    AppleSymbolicHotKeys: { 64: shortcut(36) },
  });
  expect(world.proposals()).toEqual([]);
});

test('of a large dictionary of settings, only the changed one is proposed', () => {
  const world = new World();
  const View = Object.fromEntries([...'abcdefghijkl'].map((name) => [name, 1]));
  world.set('com.apple.finder', { View });
  world.config();
  world.apply();
  world.set('com.apple.finder', { View: { ...View, c: 2 } });
  expect(world.proposals()).toEqual(['defaults.entry:com.apple.finder:/View/c']);
});

test('a Dock folder whose disk is away keeps its tile and its look, while another tile is added', () => {
  const world = new World();
  const file = { _CFURLString: `file://${world.home}/disk/Scans/`, _CFURLStringType: 15 };
  const tile = {
    'tile-data': { arrangement: 2, 'file-data': file },
    'tile-type': 'directory-tile',
  };
  world.set('com.apple.dock', { 'persistent-others': [tile] });
  world.config('niwa.dock { folders = { "~/disk/Scans", "~/disk/New", "spacer" } }');
  world.apply('--verify');
  expect(world.preferences.read('com.apple.dock')['persistent-others']).toEqual([
    tile,
    { 'tile-data': {}, 'tile-type': 'spacer-tile' },
  ]);
});
