import fs from 'node:fs';
import { Real } from '@niwa/model';
import { sha256 } from '../support/upstream.ts';

const aFile = (world) => world.write('~/a/b', 'mine', 0o640);
const aLink = (world) => world.link('~/a/b', 'elsewhere');
const aFolder = (world) => fs.mkdirSync(world.path('~/a/b'), { recursive: true, mode: 0o750 });

/** Kinds that apply does nothing about, and whose scenarios say all that there is to say. */
export const MAKE_NOTHING = ['use', 'permission', 'manual'];

/** For each kind: one declaration, and each thing that could be there before it. */
export const CASES = {
  file: {
    declaration: {
      key: '~/a/b',
      spec: { content: 'text' },
      bytes: sha256('text'),
    },
    starts: { 'a file': aFile, 'a link': aLink, 'a folder': aFolder },
  },
  link: {
    declaration: { key: '~/a/b', spec: { to: '~/c' } },
    starts: { 'a file': aFile, 'a link': aLink, 'a folder': aFolder },
  },
  directory: {
    declaration: { key: '~/a/b', spec: { directory: true, mode: 0o700 } },
    starts: { 'a file': aFile, 'a link': aLink, 'another mode': aFolder },
  },
  'brew.formula': { declaration: { key: 'RG', spec: {} } },
  'brew.cask': { declaration: { key: 'firefox', spec: {} } },
  'brew.tap': {
    declaration: { key: 'acme/tools', spec: { trusted: true } },
    starts: {
      'an untrusted tap': (world) =>
        fs.mkdirSync(world.brew.tap('acme/tools'), { recursive: true }),
    },
  },
  npm: {
    declaration: { key: 'left', spec: {} },
    prepare(world, upstream) {
      upstream.publish('left', '1.0.0');
      fs.copyFileSync(upstream.npm, `${world.env.PATH}/npm`);
      world.env.npm_config_prefix = world.path('~/.npm-global');
    },
  },
  mise: { declaration: { key: 'node', spec: { version: '22' } } },
  github_release: {
    declaration: { key: 'acme/b', spec: {} },
    prepare(world, upstream) {
      upstream.release('acme/b', 'v1', { 'b-macos': 'text' });
      world.write(
        '@self/niwa.lock',
        `[github_release."acme/b"]\nversion = "1"\nsha256 = "${sha256('text')}"\n`,
      );
    },
    starts: { 'another program': (world) => world.write('~/.local/bin/b', 'mine') },
  },
  'brew.service': {
    declaration: { key: 'redis', spec: {} },
    prepare: (world) => world.brew.pour('redis'),
  },
  mas: { declaration: { key: '409183694', spec: { name: 'Keynote' } } },
  service: {
    declaration: { key: 'org.example.a', spec: { program: ['/bin/a'], keepalive: true } },
    starts: {
      'another plist': (world) => world.write('~/Library/LaunchAgents/org.example.a.plist', 'mine'),
    },
  },
  hosts: {
    declaration: { key: 'dev.test', spec: { address: '10.0.0.1' } },
    starts: {
      'another address': (world) => world.write(`${world.etc}/hosts`, '10.0.0.2 a dev.test'),
    },
  },
  hostname: { declaration: { key: '', spec: { name: 'mini' } } },
  login_shell: { declaration: { key: '', spec: { path: '/bin/sh' } } },
  run: { declaration: { key: ': > ~/made', spec: { creates: '~/made' } }, irreversible: true },
  once: { declaration: { key: 'first', spec: {} }, irreversible: true },
  'defaults.host': { declaration: { key: 'org.example:a', spec: { value: 1 } } },
  'defaults.entry': {
    declaration: { key: 'org.example:/a/b~1c/d', spec: { value: 1 } },
    starts: {
      'another type': (world) =>
        world.set('org.example', { a: { 'b/c': { d: '1', e: new Real(2) } } }),
    },
  },
  'defaults.host.entry': { declaration: { key: 'org.example:/a/b', spec: { value: [] } } },
  defaults: {
    declaration: { key: 'org.example:a:b', spec: { value: [1, { c: 'd' }] } },
    starts: {
      'another type': (world) => world.preferences.write('org.example', { 'a:b': new Real(2) }),
    },
  },
};
