import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import {
  allowSubmodules,
  fileLine,
  named,
  push,
  stops,
  TOKEN,
  twoMachines,
  withRemote,
} from '../support/remote.ts';
import { realProgram } from '../support/world.ts';

const MORE = 'modules/more.luau';
const CRLF = 'one\r\ntwo\r\n';
const copyOf = (name) => `niwa.file("~/${name}", { source = "@self/files/${name}" })`;

/** A new machine, set up by `prepare`, that clones the remote and applies it. */
function nextMachine(remote, prepare = (_world) => {}) {
  const world = named('next');
  prepare(world);
  return { world, run: world.niwa('init', remote.url, '--apply', '--yes') };
}

function withSource(name, content) {
  const { world, remote } = withRemote();
  world.write(`@self/files/${name}`, content);
  world.module(MORE, copyOf(name));
  return { world, remote };
}

describe('what git ignores', () => {
  test.each(['@self/.gitignore', '~/.config/git/ignore'])(
    'a source that %s names stops the sync, until it is added',
    (rules) => {
      const { world, remote } = withSource('rc.local', 'mine');
      world.write(rules, '*.local\n');
      stops(world, 'uses files/rc.local, which a clone would lack', `at ${MORE}:2`);
      world.git('add', '--force', 'files/rc.local');
      world.ok('sync', '--yes');
      expect(nextMachine(remote).world.read('~/rc.local')).toBe('mine');
    },
  );

  test.each([
    ['private/lib.luau', 'require("@self/private/lib")'],
    ['hosts/air.luau', 'niwa.host()'],
    ['files/tree/b', copyOf('tree')],
    ['secrets/token.age', ''],
  ])('an ignored %s stops the sync', (file, line) => {
    const { world } = withRemote();
    world.write('@self/files/tree/a', 'a');
    world.module(file, fileLine('p', 'mine'));
    world.module(MORE, line);
    world.write('@self/.gitignore', `/${file}\n`);
    stops(world, 'which a clone would lack', file.split('/')[0]);
  });

  test('an ignored file that the config asks for first may stay on one machine', () => {
    const { world, remote } = withRemote();
    world.write('@self/.gitignore', 'private.luau\n');
    world.module('modules/private.luau', fileLine('p', 'mine'));
    world.module(
      MORE,
      'if niwa.exists("@self/modules/private.luau") then require("@self/modules/private") end',
    );
    world.ok('sync', '--yes');
    expect([world.read('~/p'), nextMachine(remote).run.code]).toEqual(['mine', 0]);
  });

  test('what an app keeps in a linked folder may be ignored', () => {
    const { world } = withRemote();
    world.write('@self/.gitignore', 'cache\n');
    for (const name of ['rc', 'cache/x']) world.write(`@self/files/app/${name}`, name);
    world.module(MORE, 'niwa.link("~/app", { to = "@self/files/app" })');
    expect(world.json('sync', '--yes').ok).toBe(true);
  });

  test('add refuses a file that git would ignore, and its remedy works', () => {
    const { world } = withRemote();
    world.write('~/.config/git/ignore', '*.local\n');
    world.write('~/rc.local', 'mine');
    expect(world.niwa('add', 'file', '~/rc.local').stderr).toMatch(
      /git ignores files\/rc.local.*`!\*.local`/,
    );
    expect(world.has('@self/files/rc.local')).toBe(false);
    world.write('@self/.gitignore', '!*.local\n');
    world.ok('add', 'file', '~/rc.local');
  });

  test('pull holds back a new file that git would ignore', () => {
    const { world } = withRemote();
    world.write('@self/.gitignore', '*.local\n');
    world.write('@self/files/tree/a', 'a');
    world.module(MORE, copyOf('tree'));
    world.apply('--dirty');
    for (const name of ['b', 'c.local']) world.write(`~/tree/${name}`, name);
    expect(world.niwa('pull', '--all').output).toContain('git ignores files/tree/c.local');
    expect(fs.readdirSync(`${world.repo}/files/tree`)).toEqual(['a', 'b']);
  });
});

describe('line endings and filters', () => {
  const CONVERTERS = {
    'core.autocrlf=input': (world) => world.git('config', '--global', 'core.autocrlf', 'input'),
    "this machine's attributes": (world) =>
      world.write('~/.config/git/attributes', '* text=auto\n'),
    "the repo's text=auto": (world) => world.write('@self/.gitattributes', '* text=auto\n'),
  };
  describe.each(Object.entries(CONVERTERS))('under %s', (_, convert) => {
    test.each([false, true])(
      'CRLF arrives, and the sync comes to rest (committed by hand: %s)',
      (byHand) => {
        const { world, remote } = withSource('rc', CRLF);
        convert(world);
        fs.utimesSync(`${world.repo}/files/rc`, 1, 1);
        if (byHand) world.commit();
        world.ok('sync', '--yes');
        expect(nextMachine(remote).world.read('~/rc')).toBe(CRLF);
        expect(world.json('sync')).toMatchObject({ ok: true, pushed: [] });
        expect(world.git('status', '--porcelain')).toBe('');
      },
    );
  });

  test('a machine with core.autocrlf=true gets LF from init and from sync', () => {
    const { world, remote } = withSource('rc', 'one\n');
    world.ok('sync', '--yes');
    const { world: next } = nextMachine(remote, (it) =>
      it.git('config', '--global', 'core.autocrlf', 'true'),
    );
    expect(next.read('~/rc')).toBe('one\n');
    next.git('config', '--unset', 'core.autocrlf');
    world.write('@self/files/rc', 'two\n');
    world.ok('sync', '--yes');
    next.ok('sync', '--yes');
    expect(next.read('~/rc')).toBe('two\n');
  });

  test('CRLF that git itself made is not pushed to the others', () => {
    const { remote } = twoMachines();
    const world = named('crlf');
    world.git('config', '--global', 'core.autocrlf', 'true');
    world.git('clone', '-q', remote.url, '.');
    stops(world, 'core.autocrlf has given init.luau and 1 more CRLF');
  });

  test.each([
    ['text', CRLF],
    ['eol=crlf', 'one\n'],
    ['ident', '$Id$\n'],
    ['filter=hide', 'one\n'],
  ])('a source that `%s` alters stops the sync', (attribute, content) => {
    const { world } = withSource('rc', content);
    world.git('config', 'filter.hide.clean', 'read line; echo hidden');
    world.write('@self/.gitattributes', `rc ${attribute}\n`);
    stops(world, 'other bytes than files/rc has', attribute);
  });

  test('an attribute that gives the same bytes back, or alters an unused file, is no matter', () => {
    const { world, remote } = withSource('rc', CRLF);
    world.write('@self/README', CRLF);
    world.write('@self/.gitattributes', 'rc text eol=crlf\nREADME text\n');
    world.ok('sync', '--yes');
    expect(nextMachine(remote).world.read('~/rc')).toBe(CRLF);
  });

  test("a filter from this machine's own attributes is neither passed over nor pushed", () => {
    const { world } = withSource('rc', 'one\n');
    world.write('~/.config/git/attributes', 'rc filter=crypt\n');
    stops(world, "files/rc has filter=crypt from this machine's git attributes");
  });

  test('a rename in case alone is pushed where git ignores case', () => {
    const { world, remote } = withRemote();
    world.git('config', 'core.ignorecase', 'true');
    world.write('@self/files/Rc', 'one');
    world.ok('sync', '--yes');
    fs.renameSync(`${world.repo}/files/Rc`, `${world.repo}/files/rc`);
    world.ok('sync', '--yes');
    expect(remote.git('ls-tree', '--name-only', 'main:files')).toBe('rc');
  });
});

test.skipIf(!realProgram('git-crypt'))(
  'a source under git-crypt is pushed encrypted, and installed only once it is unlocked',
  () => {
    const gitCrypt = (world, ...args) => {
      world.program('git-crypt', `PATH='${process.env.PATH}' exec git-crypt "$@"`);
      world.git('crypt', ...args);
    };
    const { world, remote } = withSource('hosts', 'Host private\n');
    gitCrypt(world, 'init');
    gitCrypt(world, 'export-key', world.path('~/key'));
    world.write('@self/.gitattributes', 'hosts filter=git-crypt\n');
    world.ok('sync', '--yes');
    expect(remote.git('show', 'main:files/hosts')).not.toContain('private');

    const { world: next, run } = nextMachine(remote);
    expect([run.code, next.has('~/hosts')]).toEqual([1, false]);
    gitCrypt(next, 'unlock', world.path('~/key'));
    next.ok('sync', '--yes');
    expect(next.read('~/hosts')).toBe('Host private\n');
  },
);

describe.skipIf(!realProgram('git-lfs'))('Git LFS', () => {
  function giveLfs(world) {
    for (const name of ['git-lfs', 'sh'])
      world.link(`${world.env.PATH}/${name}`, realProgram(name));
  }
  function withFont(content = 'a font') {
    const { world, remote } = withSource('a.ttf', content);
    giveLfs(world);
    world.git('lfs', 'install', '--local', '--skip-repo');
    world.git('config', 'core.hooksPath', '/dev/null');
    world.git('remote', 'set-url', 'origin', `file://${remote.url}`);
    world.write('@self/.gitattributes', '*.ttf filter=lfs -text\n');
    return { world, remote };
  }

  test('its content is pushed with no hook, and fetched where git-lfs was never set up', () => {
    const { world, remote } = withFont();
    world.ok('sync', '--yes');
    expect(remote.git('show', 'main:files/a.ttf')).toContain('oid sha256:');
    expect(nextMachine(remote, giveLfs).world.read('~/a.ttf')).toBe('a font');
  });

  test('without git-lfs, init, check and doctor name the pointer', () => {
    const { world, remote } = withFont();
    world.module(MORE, 'niwa.link("~/fonts", { to = "@self/files" })');
    world.ok('sync', '--yes');
    const { world: next, run } = nextMachine(remote);
    const runs = [run, next.niwa('check'), next.niwa('doctor')];
    for (const { output } of runs)
      expect(output).toMatch(/a.ttf is only a Git LFS pointer.*Install git-lfs/s);
    expect(runs.map(({ code }) => code)).toEqual([1, 0, 1]);
  });

  test('a credential in such a file is refused before Git LFS has a copy', () => {
    const { world } = withFont(`${TOKEN}\n`);
    stops(world, 'files/a.ttf looks like a credential');
    expect(world.has('@self/.git/lfs/objects')).toBe(false);
  });

  test('a credential in such a file that was committed by hand is not pushed', () => {
    const { world } = withFont(`${TOKEN}\n`);
    world.commit();
    stops(world, 'files/a.ttf looks like a credential');
  });
});

describe('submodules', () => {
  function withSubmodule() {
    const { air, mini, remote } = twoMachines();
    const shared = named('shared');
    shared.write('@self/rc', 'one');
    shared.commit();
    allowSubmodules(air, mini);
    air.git('submodule', 'add', '-q', shared.repo, 'files/app');
    air.module(MORE, copyOf('app'));
    push(air);
    return { air, mini, remote };
  }

  test('one that comes in is fetched before the config that needs it is tried', () => {
    const { mini } = withSubmodule();
    mini.ok('sync', '--yes');
    expect([mini.read('~/app/rc'), mini.git('status', '--porcelain')]).toEqual(['one', '']);
  });

  test.each([
    ['rc', 'differs from the commit that a clone would get'],
    ['new', 'files/app/new, which a clone would lack'],
  ])('saving %s in one that the config copies stops the sync', (file, message) => {
    const { air } = withSubmodule();
    air.write(`@self/files/app/${file}`, 'two');
    stops(air, message);
  });

  test('an empty one is named by check, doctor and sync', () => {
    const { mini } = withSubmodule();
    mini.git('pull', '-q');
    for (const verb of ['check', 'doctor'])
      expect(mini.niwa(verb).output).toContain('the submodule files/app is still empty');
    stops(mini, 'git submodule update --init');
  });
});
