import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { allowSubmodules, fileLine, named, push, stops, twoMachines } from '../support/remote.ts';

const MORE = 'modules/more.luau';

/** Both machines have a config that copies the folder files/app, and a README that it does not use. */
function withFolder() {
  const machines = twoMachines();
  const { air, mini } = machines;
  for (const file of ['files/app/rc', 'files/app/other', 'README', 'secrets/token.age'])
    air.write(`@self/${file}`, 'shared\n', 0o644);
  air.module(MORE, 'niwa.file("~/app", { source = "@self/files/app" })');
  push(air);
  mini.git('pull', '-q');
  return machines;
}

const chmod = (world, file, mode) => fs.chmodSync(`${world.repo}/${file}`, mode);
const modeIn = (remote, file) => remote.git('ls-tree', 'main', file).slice(0, 6);

describe.each(['skip-worktree', 'assume-unchanged'])('under %s', (flag) => {
  function hiding(file) {
    const machines = withFolder();
    machines.air.git('update-index', `--${flag}`, file);
    return machines;
  }

  test('an edited source stops the sync, and the remedy pushes it', () => {
    const { air, remote } = hiding('files/app/rc');
    air.write('@self/files/app/rc', 'mine\n');
    stops(air, `that ${flag} hides`, `git update-index --no-${flag} files/app/rc`);
    air.git('update-index', `--no-${flag}`, 'files/app/rc');
    air.ok('sync', '--yes');
    expect(remote.git('show', 'main:files/app/rc')).toBe('mine');
  });

  test.each([
    [MORE, 'edited', (air) => air.module(MORE, fileLine('b', 'mine'))],
    ['secrets/token.age', 'edited', (air) => air.write('@self/secrets/token.age', 'mine')],
    ['files/app/rc', 'deleted', (air) => air.remove('@self/files/app/rc')],
    ['files/app/rc', 'made executable', (air) => chmod(air, 'files/app/rc', 0o755)],
  ])('%s stops the sync when it is %s', (file, _, change) => {
    const { air } = hiding(file);
    change(air);
    stops(air, `${file} has a change that ${flag} hides`);
  });

  test('a source that has not changed is no matter', () => {
    const { air } = hiding('files/app/rc');
    expect(air.json('sync', '--yes')).toMatchObject({ ok: true, committed: null });
  });

  test('an edit that the config does not use stays hidden, even under text=auto', () => {
    const { air, remote } = hiding('README');
    air.write('@self/README', 'mine\n');
    air.write('@self/.gitattributes', '* text=auto\n');
    for (const _ of [1, 2]) air.ok('sync', '--yes');
    expect([remote.git('show', 'main:README'), air.read('@self/README')]).toEqual([
      'shared',
      'mine\n',
    ]);
  });

  test('an edit that an incoming commit would replace stops the sync', () => {
    const { air, mini } = hiding('README');
    air.write('@self/README', 'mine\n');
    mini.write('@self/README', 'theirs\n');
    push(mini);
    stops(air, `README has a change that ${flag} hides`);
  });
});

test('a source that a sparse checkout leaves out stops the sync, and the remedy brings it', () => {
  const { air } = withFolder();
  air.git('sparse-checkout', 'set', '--no-cone', '/*', '!/files/app/rc');
  stops(air, 'files/app/rc, which a sparse checkout leaves out', 'git sparse-checkout disable');
  air.git('sparse-checkout', 'disable');
  air.ok('sync', '--yes');
  expect(air.read('~/app/rc')).toBe('shared\n');
});

describe('under core.fileMode=false', () => {
  function withoutModes() {
    const machines = withFolder();
    for (const world of [machines.air, machines.mini])
      world.git('config', 'core.fileMode', 'false');
    return machines;
  }

  test("a source's execute bit is pushed, new or not, and no other file's", () => {
    const { air, remote } = withoutModes();
    air.write('@self/files/app/new', '', 0o755);
    for (const file of ['files/app/rc', 'README', MORE]) chmod(air, file, 0o755);
    air.ok('sync', '--yes');
    const modes = ['files/app/new', 'files/app/rc', 'README', MORE].map((it) => modeIn(remote, it));
    expect(modes).toEqual(['100755', '100755', '100644', '100644']);
  });

  test('the bit goes from one such machine to another, on and off, and they come to rest', () => {
    const { air, mini } = withoutModes();
    for (const mode of [0o755, 0o644]) {
      chmod(air, 'files/app/rc', mode);
      air.ok('sync', '--yes');
      mini.ok('sync', '--yes');
      expect(fs.statSync(mini.path('~/app/rc')).mode & 0o100).toBe(mode & 0o100);
      expect(mini.json('sync')).toMatchObject({ ok: true, pushed: [] });
    }
  });

  test('a bit on a file that only the incoming config uses stops the sync, and the remedy pushes it', () => {
    const { air, mini, remote } = withoutModes();
    chmod(air, 'README', 0o755);
    mini.module(MORE, 'niwa.file("~/README", { source = "@self/README" })');
    push(mini);
    stops(air, 'git -c core.fileMode=true add README');
    air.git('-c', 'core.fileMode=true', 'add', 'README');
    air.ok('sync', '--yes');
    expect(modeIn(remote, 'README')).toBe('100755');
  });
});

describe('under core.symlinks=false', () => {
  function withPlainFileAt(link) {
    const { air, mini, remote } = withFolder();
    fs.symlinkSync('other', `${mini.repo}/${link}`);
    push(mini);
    air.git('config', 'core.symlinks', 'false');
    air.git('pull', '-q');
    return { air, remote };
  }

  test('a link that is checked out as a plain file stops the sync, and the remedy restores it', () => {
    const { air } = withPlainFileAt('files/app/alias');
    stops(air, 'files/app/alias is a link in the repo', 'git restore files/app/alias');
    air.git('config', 'core.symlinks', 'true');
    air.git('restore', 'files/app/alias');
    expect(air.json('sync', '--yes')).toMatchObject({ ok: true, committed: null });
  });

  test('one that the config does not use stays a link for the others', () => {
    const { air, remote } = withPlainFileAt('alias');
    air.ok('sync', '--yes');
    expect(modeIn(remote, 'alias')).toBe('120000');
  });
});

test("a submodule's `ignore` setting does not hide an edit of a source in it", () => {
  const { air } = twoMachines();
  const shared = named('shared');
  shared.write('@self/rc', 'one');
  shared.commit();
  allowSubmodules(air);
  air.git('submodule', 'add', '-q', shared.repo, 'files/app');
  air.module(MORE, 'niwa.file("~/app", { source = "@self/files/app" })');
  push(air);
  air.git('config', 'submodule.files/app.ignore', 'all');
  air.write('@self/files/app/rc', 'two');
  stops(air, 'differs from the commit that a clone would get');
});
