import fs from 'node:fs';
import fc from 'fast-check';
import { Origin } from '../support/origin.ts';
import { ask } from './judges.ts';

const ROOT = '~/.config/tool';
const CLONE = 'plugins/theme';
const FOLDERS = ['', '', 'lua/', 'lua/deep/', 'My Things/', 'plugins/'];

/** The person's global git rules ignore this name. */
const IGNORED = 'notes.local';
const LITTER = ['.DS_Store', '.init.swp'];
const NAMES = ['init', 'b.conf', '.hidden', 'naïve "q".txt', 'run.sh', IGNORED, ...LITTER];

const BYTES = [
  'one\ntwo\n',
  'one\r\ntwo\r\n',
  'one\r\ntwo\nno end',
  '',
  '\xef\xbb\xbfa\n',
  '\0\xff\r\n\x01',
];

const inFolder = (...names) =>
  fc.tuple(fc.constantFrom(...FOLDERS), fc.constantFrom(...names)).map((parts) => parts.join(''));

const file = fc.record({
  file: inFolder(...NAMES),
  bytes: fc.constantFrom(...BYTES),
  mode: fc.constantFrom(0o644, 0o644, 0o644, 0o755, 0o600, 0o700),
});
const folderMode = fc.constantFrom(0o700, 0o755);
const entry = fc.oneof(
  { weight: 6, arbitrary: file },
  fc.record({ link: inFolder('current'), to: fc.constantFrom('init', '../gone', '~/.config') }),
  fc.record({ folder: inFolder('empty'), mode: folderMode }),
  fc.record({ folder: fc.constantFrom(...FOLDERS), mode: folderMode }),
);

/** A change to a file that is there already, by its place in the list of them. */
const touch = fc.record(
  { at: fc.nat(9), bytes: fc.constantFrom(...BYTES), mode: fc.constantFrom(0o644, 0o755, 0o600) },
  { requiredKeys: ['at'] },
);

function make(world, { file, bytes, link, to, folder, mode }) {
  const path = world.path(`${ROOT}/${file ?? link ?? folder}`);
  if (link) {
    fs.rmSync(path, { force: true });
    world.link(path, to);
    return;
  }
  if (folder !== undefined) fs.mkdirSync(path, { recursive: true });
  else if (bytes !== undefined) world.write(path, Buffer.from(bytes, 'latin1'));
  if (mode !== undefined) fs.chmodSync(path, mode);
}

export const folder = {
  arbitrary: fc.record({
    entries: fc.array(entry, { minLength: 3, maxLength: 10 }),
    added: fc.array(entry, { maxLength: 5 }),
    touched: fc.array(touch, { maxLength: 3 }),
    clone: fc.constantFrom('none', 'before', 'after'),
  }),

  beforeInit: ({ world }) => world.write('~/.config/git/ignore', '*.local\n'),

  takeIn(owner, { entries, clone }) {
    owner.world.write(`${ROOT}/README`, 'A tool.\n');
    for (const each of entries) make(owner.world, each);
    // If most files were private, the folder's line would give that mode to every later file, as it should.
    for (const at of entries.keys()) owner.world.write(`${ROOT}/doc/${at}`, 'A page.\n');
    if (clone === 'before') cloneInside(owner.world);
    owner.attempt('add', 'file', ROOT);
    if (clone === 'before') owner.run('add', 'git', `${ROOT}/${CLONE}`);
  },

  change(owner, { entries, added, touched, clone }) {
    const files = ['README', ...entries.flatMap((each) => each.file ?? [])];
    for (const { at, ...change } of touched)
      make(owner.world, { file: files[at % files.length], ...change });
    for (const each of added) make(owner.world, each);
    if (clone !== 'after') return;
    cloneInside(owner.world);
    owner.run('add', 'git', `${ROOT}/${CLONE}`);
  },

  /** Every name, mode, byte and link. A clone is judged by git, and litter only by not having travelled. */
  read(world, _given, _stage, isFirst) {
    const isJudged = (name) =>
      !name.startsWith(`${CLONE}/`) && !(isFirst && LITTER.some((each) => name.endsWith(each)));
    const found = Object.entries(world.snapshot(ROOT))
      .filter(([name]) => isJudged(name))
      .map(([name, what]) => [`${ROOT}/${name}`, what.replace(world.home, '~')]);
    const clone = world.path(`${ROOT}/${CLONE}`);
    if (world.has(clone))
      found.push(['the clone', ask(world, 'git', `--git-dir=${clone}/.git`, 'rev-parse', 'HEAD')]);
    return Object.fromEntries(found);
  },
};

function cloneInside(world) {
  const origin = `${world.folder}/theme`;
  new Origin(world, origin, { 'theme.conf': 'dark\n' });
  ask(world, 'git', 'clone', '-q', origin, world.path(`${ROOT}/${CLONE}`));
}
