import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { Real } from '@niwa/model';

const aFile = (world) => world.write('~/a/b', 'mine', 0o640);
const aLink = (world) => world.link('~/a/b', 'elsewhere');
const aFolder = (world) => fs.mkdirSync(world.path('~/a/b'), { recursive: true, mode: 0o750 });

/** For each kind: one declaration, and each thing that could be there before it. */
export const CASES = {
  file: {
    declaration: {
      key: '~/a/b',
      spec: { content: 'text' },
      bytes: createHash('sha256').update('text').digest('hex'),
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
  defaults: {
    declaration: { key: 'org.example:a:b', spec: { value: [1, { c: 'd' }] } },
    starts: {
      'another type': (world) => world.preferences.write('org.example', { 'a:b': new Real(2) }),
    },
  },
};
