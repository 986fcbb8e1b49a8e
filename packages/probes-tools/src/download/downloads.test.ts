import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { sha256, Upstream } from '../../../../test/support/upstream.ts';
import { World } from '../../../../test/support/world.ts';

async function served() {
  const upstream = await Upstream.start();
  const world = new World({ platform: 'linux' });
  const line = (path, name, more = '') =>
    `niwa.download("${path}", { url = "${upstream.url}/${name}", ${more} })`;
  return { upstream, world, line };
}

const said = ({ output }) => output.replace(/\s+/g, ' ');

test('a file is placed only with its pinned hash, and only update moves that', async () => {
  const { upstream, world, line } = await served();
  const path = '~/.vim/autoload/plug.vim';
  upstream.put('plug.vim', 'one');
  world.config(line(path, 'plug.vim'));
  expect(world.niwa('apply', '--yes').output).toContain('not pinned');
  expect(world.niwa('check', '--locked').code).not.toBe(0);
  world.ok('update');
  expect(world.read('@self/niwa.lock')).toContain(`/plug.vim"]\nsha256 = "${sha256('one')}"`);
  world.ok('check', '--locked', '--upstream');

  upstream.put('plug.vim', 'two');
  expect(said(world.niwa('apply', '--yes'))).toContain('has the wrong hash');
  upstream.put('plug.vim.fault', 'cut');
  expect(said(world.niwa('apply', '--yes'))).toContain('was cut short');
  expect(world.has('~/.vim')).toBe(false);
  upstream.put('plug.vim.fault', '');
  world.ok('update', 'plug');
  world.apply('--verify');

  upstream.put('plug.vim', 'three');
  world.ok('plan');
  world.ok('update');
  world.apply();
  expect(world.read(path)).toBe('three');
  world.undo();
  expect(world.read(path)).toBe('two');
  world.write(path, 'mine');
  expect(world.states()).toEqual({ [`download:${path}`]: 'conflict' });

  world.config(line(path, 'gone'));
  expect(said(world.niwa('update'))).toContain('the server answered 404');
  expect(said(world.niwa('check', '--locked'))).toContain('/plug.vim, which no host declares');

  const token = `glpat-${'a1B2'.repeat(5)}`;
  world.config(line(path, `plug.vim?private_token=${token}`));
  const refusal = said(world.niwa('update'));
  expect(refusal).toContain('must not enter niwa.lock');
  expect(refusal + world.read('@self/niwa.lock')).not.toContain(token);
});

test('an address whose query looks like a credential is pinned only if the lock is called not secret', async () => {
  const { upstream, world, line } = await served();
  upstream.put('kit', 'one');
  world.config(line('~/kit', 'kit?v=1&token=hunter2'));
  const refusal = world.niwa('update');
  expect(refusal.code).toBe(1);
  expect(said(refusal)).toContain('must not enter niwa.lock');
  expect(refusal.output).not.toContain('hunter2');
  expect(world.has('@self/niwa.lock')).toBe(false);

  world.config('niwa.not_secret("@self/niwa.lock")', line('~/kit', 'kit?v=1&token=public'));
  world.ok('update');
  expect(world.read('@self/niwa.lock')).toContain('kit?v=1&token=public');
});

test('an archive owns only its own entries, through an update, a removal and their undoing', async () => {
  const { upstream, world, line } = await served();
  const publish = (name, files) => upstream.put('kit', upstream.archive(name, files));
  publish('a.tar.gz', { 'kit-1/bin/kit': 'one', 'kit-1/old/gone': '', '._kit-1': '' });
  upstream.put(
    'font',
    upstream.archive('a.zip', { 'a.ttf': 'a', 'b.ttf': 'b', '__MACOSX/._a.ttf': '' }),
  );
  const lines = [
    line('~/kit/fonts', 'font', 'unpack = true'),
    line('~/kit', 'kit', 'unpack = true'),
    'niwa.file("~/kit/old/rc", { content = "declared" })',
  ];
  world.config(...lines);
  world.ok('update');
  world.apply('--verify');
  world.write('~/kit/bin/mine', 'mine');
  world.ok('plan');
  const files = () =>
    Object.keys(world.snapshot('~/kit')).filter((name) =>
      fs.statSync(world.path(`~/kit/${name}`)).isFile(),
    );
  const others = ['bin/mine', 'fonts/a.ttf', 'fonts/b.ttf'];
  expect(files()).toEqual(['bin/kit', ...others, 'old/gone', 'old/rc']);
  const first = world.snapshot('~/kit');

  publish('a.tar.xz', { 'kit-2/bin/kit': 'two' });
  world.ok('update', 'kit');
  world.apply('--verify');
  expect([files(), world.read('~/kit/bin/kit')]).toEqual([['bin/kit', ...others, 'old/rc'], 'two']);
  const second = world.snapshot('~/kit');
  world.write('~/kit/bin/kit', 'edited');
  expect(world.niwa('plan').output).toContain('bin/kit is not as it was unpacked');
  world.write('~/kit/bin/kit', 'two');

  world.ok('remove', '--yes', 'download:~/kit');
  expect(files()).toEqual([...others, 'old/rc']);
  world.undo();
  expect(world.snapshot('~/kit')).toEqual(second);
  world.undo();
  expect(world.snapshot('~/kit')).toEqual(first);
  world.undo();
  expect(world.undo().output).toContain('what else was put there stays');
  expect(files()).toEqual(['bin/mine']);
});

test('a new version overwrites nothing that the old one did not bring', async () => {
  const { upstream, world, line } = await served();
  const publish = (files) => {
    upstream.put('kit', upstream.archive('a.tar.gz', { a: '', ...files }));
    world.ok('update');
  };
  world.config(line('~/kit', 'kit', 'unpack = true'));
  publish({ 'lib/b': '' });
  world.apply();
  world.write('~/kit/lib/mine', 'mine', 0o755);
  const before = world.snapshot('~');
  for (const files of [{ 'lib/mine': 'theirs' }, { lib: 'a file now' }]) {
    publish(files);
    expect(said(world.niwa('apply', '--yes'))).toContain('would overwrite ~/kit/lib/mine,');
    expect(world.snapshot('~')).toEqual(before);
  }
  publish({ 'lib/mine': 'mine' });
  world.apply('--verify');
});

test('no entry and no link leaves its folder, and one bad archive holds up no other', async () => {
  const { upstream, world, line } = await served();
  const [pack, outside] = [`${world.folder}/pack`, `${world.folder}/outside`];
  world.write(`${outside}/file`, 'outside');
  world.write(`${pack}/top/file`, 'inside', 0o4777);
  fs.linkSync(`${pack}/top/file`, `${pack}/top/hard`);
  const links = { out: outside, up: '..', here: '.', round: 'here/..', 'in/ok': '../file' };
  for (const [name, to] of Object.entries(links)) world.link(`${pack}/top/${name}`, to);
  const make = (program, ...args) => {
    execFileSync(program, args, { cwd: pack, stdio: 'ignore' });
    const bytes = fs.readFileSync(`${pack}/made.zip`);
    fs.rmSync(`${pack}/made.zip`);
    return bytes;
  };
  const tar = (...args) => make('tar', '-Pcf', 'made.zip', ...args);
  const archives = {
    absolute: tar(`${outside}/file`),
    climbing: tar('../outside/file'),
    through: tar('top/out', 'top/out/file'),
    zipped: make('zip', '-y', 'made.zip', 'top/out', 'top/out/file'),
    pointing: tar('top/file', 'top/out'),
    above: tar('top/file', 'top/up'),
    roundabout: tar('top/file', 'top/here', 'top/round'),
    // Only GNU's tar can give a hard link another target.
    ...(process.platform === 'linux' && {
      hard: tar('--transform=s,top/file,top/out/file,RS', 'top/out', 'top/file', 'top/hard'),
    }),
  };
  const all = { ...archives, page: '<html>', good: tar('top/file', 'top/hard', 'top/in') };
  for (const [name, bytes] of Object.entries(all)) upstream.put(name, bytes);
  world.write(`${outside}/file`, 'untouched');
  world.config(...Object.keys(all).map((name) => line(`~/deep/${name}`, name, 'unpack = true')));
  // Update would pin none of the bad ones.
  const pinOf = ([name, bytes]) =>
    `[download."${upstream.url}/${name}"]\nsha256 = "${sha256(bytes)}"\n`;
  world.write('@self/niwa.lock', Object.entries(all).map(pinOf).join(''));

  const { items } = world.json('apply', '--yes');
  const problemOf = (name) =>
    JSON.stringify(items.find(({ identity }) => identity.endsWith(`/${name}`)));
  for (const name of Object.keys(archives))
    expect(problemOf(name)).toContain('outside its own folder');
  expect(problemOf('page')).toContain('neither as a tar nor as a zip');
  expect([fs.readdirSync(world.path('~/deep')), world.read(`${outside}/file`)]).toEqual([
    ['good'],
    'untouched',
  ]);
  expect([world.read('~/deep/good/in/ok'), world.mode('~/deep/good/file')]).toEqual([
    'inside',
    0o755,
  ]);
});

test('neighbours are fetched at the same time, and progress moves as each one lands', async () => {
  const { upstream, world, line } = await served();
  for (const name of ['a', 'b']) upstream.put(name, name);
  world.config(line('~/a', 'a'), line('~/b', 'b'));
  world.ok('update');
  // The first of the two to start does not end until the other is in place, and that has been shown.
  const curl = fs.readlinkSync(`${world.env.PATH}/curl`);
  world.remove(`${world.env.PATH}/curl`);
  world.program(
    'curl',
    `if (set -C; : > ~/.first); then until [ -e ~/a ] || [ -e ~/b ]; do sleep 0.05; done; sleep 0.5; fi\nexec '${curl}' "$@"`,
  );
  world.env.NIWA_PROGRESS_EVERY = '0.05';
  expect(world.apply().stderr).toMatch(/working: 1\/2 download:~\/[ab] /);
});

test.each([
  ['url = "--output=x"', 'an address'],
  ['url = "file:///nowhere"', 'an address'],
  ['url = "https://me:hunter2@example.invalid/x"', 'has a login in it'],
  ['url = "ftp://example.invalid/x"', 'but got the string "ftp://example.invalid/x"'],
  ['url = "ftp://me:hunter2@example.invalid/x"', 'an address'],
  ['url = "s3://example.invalid/x?token=hunter2"', 'an address'],
  ['url = "https://me:hunter2@example.invalid/x", unpak = true', 'has a login in it'],
  ['url = "https://example.invalid/x", unpack = true, mode = "644"', 'takes no mode'],
])('{ %s } is refused', (fields, message) => {
  const world = new World({ platform: 'linux' });
  world.config(`niwa.download("~/x", { ${fields} })`);
  const { output } = world.niwa('check');
  expect(output).toContain(message);
  expect(output).not.toContain('hunter2');
});
