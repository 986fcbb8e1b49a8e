import fs from 'node:fs';
import { expect, test } from 'vitest';
import { allowSubmodules, gitIn, Origin } from '../../../../test/support/origin.ts';
import { Upstream } from '../../../../test/support/upstream.ts';
import { World } from '../../../../test/support/world.ts';

/** A machine, and repositories that it reaches over HTTP. */
async function served() {
  const upstream = await Upstream.start();
  const world = new World({ platform: 'linux' });
  allowSubmodules(world);
  const origin = (name, files) => new Origin(world, `${upstream.root}/${name}`, files);
  const url = (name) => `${upstream.url}/${name}/.git`;
  const line = (path, name, ref?) =>
    `niwa.git("${path}", { url = "${url(name)}"${ref ? `, ref = "${ref}"` : ''} })`;
  return { world, upstream, origin, url, line };
}

const keptIn = (world, { output }) => world.path(/is kept in\s+(\S+)\./.exec(output)[1]);

test('a framework, with plugins and a file inside it, is cloned, read without git, removed and undone', async () => {
  const { world, origin, url, line } = await served();
  const framework = origin('omz', { '.gitignore': 'custom\n', 'custom/example.zsh': '' });
  for (const name of ['a', 'b']) origin(name, { [`${name}.zsh`]: name });
  world.config(
    line('~/.oh-my-zsh/custom/plugins/a', 'a'),
    line('~/.oh-my-zsh', 'omz'),
    line('~/.oh-my-zsh/custom/plugins/b', 'b'),
    'niwa.file("~/.oh-my-zsh/custom/mine.zsh", { content = "mine" })',
  );
  world.apply('--verify');
  expect(world.read('~/.oh-my-zsh/custom/plugins/b/b.zsh')).toBe('b');
  world.undo();
  expect(world.has('~/.oh-my-zsh')).toBe(false);

  world.apply();
  framework.commit({ later: '' });
  expect(world.ok('update').output).toContain('of 0 pins');
  world.ok('check', '--locked');
  const git = fs.readlinkSync(`${world.env.PATH}/git`);
  world.remove(`${world.env.PATH}/git`);
  expect(world.json('apply', '--yes')).toMatchObject({ ok: true, entry: null });
  world.link(`${world.env.PATH}/git`, git);

  const whole = world.snapshot('~/.oh-my-zsh');
  world.ok('remove', '--yes', ...Object.keys(world.states()));
  expect(world.has('~/.oh-my-zsh')).toBe(false);
  world.undo();
  expect(world.snapshot('~/.oh-my-zsh')).toEqual(whole);

  for (const path of [world.repo, world.state]) world.remove(path);
  world.ok('init');
  expect(world.read('@self/modules/shell.luau')).toContain(url('b'));
  expect(Object.values(world.states())).toEqual(['in-sync', 'in-sync', 'in-sync']);
});

test('only update moves a pin, submodules follow, and nothing of yours is overwritten on the way', async () => {
  const { world, origin, url, line } = await served();
  const inner = origin('inner', { lib: 'one', '.gitignore': 'local\n' });
  const submodule = (name) => `[submodule "${name}"]\npath = ${name}\nurl = ${url('inner')}\n`;
  const outer = origin('outer', {
    a: 'one',
    notes: '',
    '.gitignore': '.env\n',
    '.gitmodules': submodule('sub'),
    sub: { commit: inner.head },
  });
  const first = outer.head;
  world.config(line('~/x', 'outer', 'main'));
  expect(world.states()).toEqual({ 'git:~/x': 'unknown' });
  for (const args of [['doctor'], ['check', '--locked']])
    expect(world.niwa(...args).output).toContain('git:~/x is not pinned as it is declared');
  world.ok('update', world.path('~/x'));
  world.ok('check', '--locked');

  outer.commit({
    a: 'two',
    '.env': 'theirs',
    '.gitmodules': submodule('sub') + submodule('new'),
    sub: { commit: inner.commit({ lib: 'two', local: 'theirs' }) },
    new: { commit: inner.head },
  });
  world.apply('--verify');
  const texts = () => ['a', 'sub/lib', 'notes'].map((file) => world.read(`~/x/${file}`));
  expect(texts()).toEqual(['one', 'one', '']);
  expect(world.json('check', '--upstream').upstream['git:~/x'].newer).toBe(outer.head.slice(0, 12));
  expect(world.ok('update').output).toContain(`main (${first.slice(0, 12)}) → main (`);

  world.write('~/x/notes', 'my notes');
  for (const file of ['a', '.env', 'sub/local']) {
    world.write(`~/x/${file}`, 'mine');
    const { code, output } = world.niwa('apply', '--yes', '--force');
    expect([code, world.read(`~/x/${file}`)], output).toEqual([1, 'mine']);
    expect(world.states()['git:~/x']).not.toBe('in-sync');
    if (file === 'a') world.write('~/x/a', 'one');
    else world.remove(`~/x/${file}`);
  }
  world.apply('--verify');
  expect([...texts(), world.read('~/x/new/lib')]).toEqual(['two', 'two', 'my notes', 'two']);
  world.undo();
  world.undo();
  expect(texts()).toEqual(['one', 'one', 'my notes']);

  const git = gitIn(world, '~/x');
  git('commit', '-qam', 'my commit');
  const mine = git('rev-parse', 'HEAD');
  expect(world.apply('--force').output).toContain('niwa-kept-');
  expect(git('branch', '--contains', mine)).toContain('niwa-kept-');

  world.write('~/x/sub/untracked', 'mine');
  outer.commit({ sub: null });
  outer.commit({ sub: 'a file now' });
  world.ok('update');
  expect(world.niwa('apply', '--yes').output).toContain('in the place of the submodule ~/x/sub');
  expect(world.read('~/x/sub/untracked')).toBe('mine');

  world.config(line('~/x', 'outer'));
  expect(world.niwa('check', '--locked').output).toContain('pins ~/x, which no host declares');
});

test('work stops an undo and a new address, and goes whole to the archive when it is removed', () => {
  const world = new World({ platform: 'linux' });
  for (const name of ['one', 'two'])
    new Origin(world, `~/${name}`, { a: name, '.gitignore': '.env' });
  world.config('niwa.git("~/x", { url = "~/one" })');
  world.apply();
  const git = gitIn(world, '~/x');
  world.write('~/x/a', 'stashed');
  git('stash');
  git('commit', '-qm', 'unpushed', '--allow-empty');
  for (const file of ['a', 'new', '.env']) world.write(`~/x/${file}`, 'mine');
  const whole = world.snapshot('~/x');
  expect(world.states()).toEqual({ 'git:~/x': 'in-sync' });

  const all = 'uncommitted changes, untracked files, ignored files, a stash and unpushed commits';
  expect(world.niwa('undo', '--yes').output.replace(/\s+/g, ' ')).toContain(`it has ${all}`);
  world.config('niwa.git("~/x", { url = "~/two" })');
  expect(world.niwa('apply', '--yes').output).toContain('so it was not replaced');
  expect(world.snapshot('~/x')).toEqual(whole);

  world.config('');
  const removed = keptIn(world, world.ok('pull', '--remove', '~/x'));
  expect(world.snapshot(removed)).toEqual(whole);
  expect(world.json('explain', '~/x').archived).toEqual([removed]);
  expect(world.niwa('uninstall', '--purge').output).toContain('may exist nowhere else');
  world.undo();
  const kept = keptIn(world, world.undo('--force'));
  expect([world.has('~/x'), world.snapshot(kept)]).toEqual([false, whole]);
  world.ok('doctor');
});

test('add declares a clone without its login, and any spelling or remote of it will do', () => {
  const world = new World({ platform: 'linux' });
  const { git } = new Origin(world, '~/x', { a: '' });
  expect(world.niwa('add', 'git', '~/x').code).not.toBe(0);
  world.config('');
  expect(world.niwa('add', 'git', '~/x').output).toContain('a repository with no remote');
  git('remote', 'add', 'upstream', 'git@example.invalid:them/x');
  git('remote', 'add', 'origin', 'https://me:hunter2@example.invalid/me/x.git');
  world.ok('add', 'git', world.path('~/x'));
  const config = Object.values(world.snapshot('@self')).join();
  expect(config).toContain('niwa.git("~/x", { url = "https://example.invalid/me/x.git" })');
  expect(config + JSON.stringify(world.journal())).not.toContain('hunter2');

  world.config('niwa.git("~/x", { url = "https://example.invalid/Them/x.git/" })');
  expect(world.states()).toEqual({ 'git:~/x': 'in-sync' });

  git('remote', 'set-url', 'origin', 'ssh://me:hunter2@example.invalid:2222/me/x');
  world.remove('@self/modules');
  world.config('');
  world.ok('add', 'git', '~/x');
  expect(world.read('@self/modules/inbox.luau')).toContain('ssh://me@example.invalid:2222/me/x');
});

test('a submodule that has no room fails the step, and work that `git status` omits stops an undo', async () => {
  const { world, origin, url, line } = await served();
  const inner = origin('inner', { lib: 'one' });
  const outer = origin('outer', { a: 'one' });
  world.config(line('~/x', 'outer', 'main'));
  world.ok('update');
  world.apply();
  world.write('~/x/sub/lib', 'mine');
  const modules = `[submodule "sub"]\npath = sub\nurl = ${url('inner')}\n`;
  outer.commit({ '.gitmodules': modules, sub: { commit: inner.head } });
  world.ok('update');
  expect(world.niwa('apply', '--yes').output).toContain('~/x/sub is to be a submodule');
  expect(world.read('~/x/sub/lib')).toBe('mine');
  expect(world.niwa('plan').code).toBe(2);
  fs.renameSync(world.path('~/x/sub/lib'), world.path('~/x/sub/.DS_Store'));
  world.apply('--verify');
  expect(world.read('~/x/sub/lib')).toBe('one');

  world.config(line('~/y', 'outer'));
  world.apply();
  const git = gitIn(world, '~/y');
  world.write('~/y/sub/lib', 'stashed');
  git('-C', 'sub', 'stash');
  git('worktree', 'add', '-q', '--detach', '../elsewhere');
  git('update-index', '--skip-worktree', 'a');
  git('commit', '-qm', 'tagged', '--allow-empty');
  git('tag', 'mine');
  expect(world.niwa('undo', '--yes').output.replace(/\s+/g, ' ')).toContain(
    'it has files that git is told to overlook, unpushed commits, another work tree and a stash',
  );
});

test('a tag and a commit can be pinned, and bad input is named and leaves nothing behind', () => {
  const world = new World({ platform: 'linux' });
  const origin = new Origin(world, '~/o', { a: 'one' });
  const first = origin.head;
  origin.git('tag', '-am', 'v1', 'v1');
  const second = origin.commit({ a: 'two' });
  origin.commit({ a: 'three' });
  const line = (path, fields) => `niwa.git("${path}", { ${fields} })`;
  world.config(
    line('~/tag', 'url = "~/o", ref = "v1"'),
    line('~/deep/er', 'url = "~/nowhere"'),
    line('~/deep/er/inside', 'url = "~/o"'),
    line('~/commit', `url = "~/o", ref = "${second.slice(0, 8)}"`),
  );
  world.ok('update');
  expect(world.read('@self/niwa.lock')).toContain(`ref = "v1"\ncommit = "${first}"`);
  // As under a git hook, whose repository must not be taken for the clone.
  world.env.GIT_DIR = world.path('~/o/.git');
  expect(world.niwa('apply', '--yes').output).toContain('could not clone ~/nowhere');
  expect(['tag', 'commit', 'o'].map((name) => world.read(`~/${name}/a`))).toEqual([
    'one',
    'two',
    'three',
  ]);
  expect(fs.readdirSync(world.home).sort()).toEqual(['commit', 'o', 'tag']);

  for (const [fields, message] of [
    ['url = "--upload-pack=x:y"', 'an address'],
    ['url = "owner/repo"', 'an address'],
    ['url = "https://me:hunter2@example.invalid/x"', 'has a login in it'],
    ['url = "https://hunter2@example.invalid/x"', 'has a login in it'],
    ['url = "ssh://me:hunter2@example.invalid/x"', 'has a login in it'],
    ['url = "ftp://me:hunter2@example.invalid/x"', 'an address'],
    ['url = "git+https://example.invalid/x?token=hunter2"', 'an address'],
    ['url = "https://me:hunter2@example.invalid/x", branch = "a"', 'has a login in it'],
    ['url = "~/o", ref = "--all"', 'a branch, a tag or a commit'],
  ]) {
    world.config(line('~/x', fields));
    const { output } = world.niwa('check');
    expect(output).toContain(message);
    expect(output).not.toContain('hunter2');
  }
  world.config(line('~/x', 'url = "~/o", ref = "v2"'));
  expect(world.niwa('update').output).toContain('has no branch or tag v2');
  delete world.env.GIT_DIR;
  origin.git('symbolic-ref', 'HEAD', 'refs/heads/renamed');
  world.config(line('~/x', 'url = "~/o"'));
  expect(world.apply().output).toContain('its default branch has no commit');
  world.config(line(world.folder, 'url = "~/o"'), line(`${world.repo}/x`, 'url = "~/o"'));
  expect(Object.values(world.states())).toEqual(['unknown', 'unknown']);
});

test("a config's own kind called git takes no pin", () => {
  const world = new World({ platform: 'linux' });
  world.config(
    'local git = niwa.resource("git", { check = print, apply = print, reverse = false, describe = print })',
    'git { name = "a", url = "~/a", ref = "main" }',
  );
  expect(world.ok('update').output).toContain('of 0 pins');
  world.ok('check', '--locked');
});
