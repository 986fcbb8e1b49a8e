import { execFile } from 'node:child_process';
import { once } from 'node:events';
import http from 'node:http';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { fileLine, push, stops, TOKEN, twoMachines, withRemote } from '../support/remote.ts';
import { onTerminal } from '../support/terminal.ts';

const MORE = 'modules/more.luau';

test('a repo that is not ready is told what it lacks', () => {
  const { world, remote } = withRemote();
  world.write('~/.gitconfig', '[user]\nuseConfigOnly = true\n');
  stops(world, 'git does not know who you are');
  world.commit();
  world.git('init', '-q', 'files/nested');
  stops(world, 'files/nested/ is a git repository itself');
  world.remove('@self/files');
  world.git('push', '-q', 'origin', 'main:other');
  stops(world, 'origin has branches, but none called main');
  world.git('checkout', '-q', '--orphan', 'other');
  world.git('commit', '-qm', 'anew');
  stops(world, 'no commit in common');
  world.git('checkout', '-q', '--detach');
  stops(world, 'HEAD is detached');
  world.git('checkout', '-q', 'main');
  world.git('remote', 'rename', 'origin', 'one');
  world.git('remote', 'add', 'two', remote.url);
  stops(world, 'follows none of the remotes one, two');
  for (const name of ['one', 'two']) world.git('remote', 'remove', name);
  stops(world, 'git remote add origin URL');
  expect(world.niwa('sync', '--sandbox-dir', 'box').stderr).toContain('does not run in a sandbox');
  world.remove('@self/.git');
  stops(world, 'not a git repository');
});

test('a conflict or no network leaves what is staged, edited and untracked, and the remedy works', () => {
  const { air, mini, remote } = twoMachines();
  mini.module(MORE, fileLine('b', 'theirs'));
  push(mini);
  air.module(MORE, fileLine('b', 'staged'));
  air.git('add', '.');
  air.module(MORE, fileLine('b', 'ours'));
  air.write('@self/untracked', 'mine');
  stops(air, 'conflict with those on origin/main', `> ${MORE}`, 'The repo is as it was.');

  air.git('remote', 'set-url', 'origin', `http://${TOKEN}@127.0.0.1:9/config.git`);
  stops(air, 'could not fetch from origin', 'The repo is as it was.');
  air.git('remote', 'set-url', 'origin', remote.url);

  air.commit();
  expect(() => air.git('pull', '--rebase')).toThrow();
  stops(air, 'in the middle of a git rebase');
  expect(air.niwa('apply', '--yes', '--dirty').stderr).toContain('git rebase --abort');
  air.module(MORE, fileLine('b', 'both'));
  air.git('add', '.');
  air.git('-c', 'core.editor=:', 'rebase', '--continue');
  air.ok('sync', '--yes');
  expect(remote.git('show', `main:${MORE}`)).toContain('both');
});

test('what would break the config, overwrite an ignored file or bring back a purged commit stays out', () => {
  const { air, mini } = twoMachines();
  mini.remove(`@self/${MORE}`);
  push(mini);
  stops(air, 'there is no module', 'does not load with what is on origin/main');

  mini.module(MORE);
  mini.write('@self/notes/today', 'theirs');
  push(mini);
  air.write('@self/.git/info/exclude', 'notes\n');
  air.write('@self/notes/today', 'mine');
  stops(air, 'would replace notes/today');
  air.remove('@self/notes');
  air.write('@self/notes', 'mine');
  stops(air, 'would replace notes,');
  air.remove('@self/notes');

  air.module(MORE, 'niwa.flie()');
  stops(air, `at ${MORE}:2`);
  air.module(MORE, '-- fine');
  air.write('@self/.git/hooks/pre-commit', '#!/bin/sh\necho not today\nexit 1\n', 0o755);
  stops(air, 'not today');
  air.module(MORE);

  air.git('pull', '-q');
  mini.git('push', '-qf', 'origin', 'HEAD~2:main');
  stops(air, 'history of origin/main was rewritten');
});

test('a credential stays out, in an edit, in an earlier commit and in a message', () => {
  const { air, mini, remote } = twoMachines();
  const published = remote.head();
  air.write('@self/secrets/plain.txt', `${TOKEN}\n`);
  stops(air, 'line 1 of secrets/plain.txt looks like a credential');
  air.commit();
  air.remove('@self/secrets');
  air.commit();
  const first = air.git('rev-parse', '--short=7', 'HEAD~');
  stops(air, `in commit ${first}, line 1 of secrets/plain.txt`, `git reset --soft ${first}~`);
  air.git('reset', '--soft', `${first}~`);
  air.git('commit', '-q', '--allow-empty', '-m', `use ${TOKEN}`);
  stops(air, 'the message of commit');
  air.git('reset', '--soft', 'HEAD~');
  expect(remote.head()).toBe(published);

  // One that is on the remote already is masked as it comes in, and does not bar other edits.
  mini.write('@self/notes', `${TOKEN}\n`);
  push(mini);
  air.write('@self/sample', `${TOKEN}\n`);
  air.module(MORE, 'niwa.not_secret("@self/sample")');
  expect(air.ok('sync', '--yes').output).not.toContain(TOKEN);
  air.write('@self/notes', `${TOKEN}\nmore\n`);
  expect(air.json('sync', '--yes')).toMatchObject({ ok: true, committed: 'Change notes' });
});

test('git asks for a password only on a terminal', async () => {
  const logins = [];
  const server = http.createServer(({ headers }, response) => {
    if (headers.authorization) logins.push(atob(headers.authorization.split(' ')[1]));
    response.writeHead(401, { 'WWW-Authenticate': 'Basic realm="config"' }).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const { world } = withRemote();
  world.git('remote', 'set-url', 'origin', `http://127.0.0.1:${server.address().port}/c.git`);

  // The server is in this process, which must not block.
  const piped = promisify(execFile)(process.execPath, world.argv('sync'), { env: world.env });
  await expect(piped).rejects.toThrow('on a terminal to log in');
  const terminal = onTerminal(world, 'sync');
  await terminal.answer('Username for', 'me\n');
  await terminal.answer('Password for', 'wrong\n');
  expect([(await terminal.ended).code, logins]).toEqual([1, ['me:wrong']]);
});

test('what cannot be read is named, fails the sync and leaves no stamp, but keeps no commit back', () => {
  const { air, remote } = twoMachines();
  air.module(MORE, 'niwa.json("~/s.json", { a = 1 })');
  air.write('~/s.json', '{ bad');
  const { code, stdout } = air.niwa('sync', '--yes', '--json');
  const message = expect.stringContaining('json:~/s.json:a is unknown: line 1 of ~/s.json');
  expect([code, JSON.parse(stdout)]).toMatchObject([1, { ok: false, errors: [{ message }] }]);
  expect([remote.head(), air.has('@self/state')]).toEqual([air.git('rev-parse', 'HEAD'), false]);
  air.write('~/s.json', '{}');
  air.ok('sync', '--yes');
  air.write('~/s.json', '{ bad');
  expect(air.niwa('sync', '--yes')).toMatchObject({ code: 1, stderr: message });

  const pushed = remote.head();
  air.module(MORE, 'niwa.run("exit 3", { creates = "~/never" })', fileLine('after', 'x'));
  expect(air.niwa('sync', '--yes').stdout).toContain('`niwa sync --keep-going`');
  const { code: kept } = air.niwa('sync', '--yes', '--keep-going');
  expect([kept, air.has('~/after'), remote.head()]).toEqual([1, true, pushed]);
});

test('a link whose source an incoming commit deletes is named before the yes, and ever after', () => {
  const { air, mini } = twoMachines();
  for (const file of ['rc', 'tree/a', 'kept/a', 'kept/b']) air.write(`@self/files/${file}`, file);
  air.module(
    MORE,
    'for _, n in { "rc", "tree", "kept" } do niwa.link("~/" .. n, { to = "@self/files/" .. n }) end',
  );
  push(air);
  mini.ok('sync', '--yes');
  air.git('pull', '-q');
  air.module(MORE);
  air.git('rm', '-rq', 'files/rc', 'files/tree', 'files/kept/a');
  push(air);
  expect(mini.niwa('sync').stderr).toMatch(
    /lead nowhere.*\n {2}link:~\/rc {2}files\/rc goes\n {2}link:~\/tree .*\n\n/,
  );
  const [, commit] = /Commit (\w+) still has files\/rc/.exec(mini.ok('sync', '--yes').stdout);
  expect(mini.git('show', `${commit}:files/rc`)).toBe('rc');
  for (const verb of ['plan', 'pull'])
    expect(mini.niwa(verb).stdout.match(/\S+(?= +leads nowhere)/g)).toEqual([
      'link:~/rc',
      'link:~/tree',
    ]);
});

test('an orphan that cannot be read fails the sync too', () => {
  const { air } = twoMachines();
  air.module(MORE, 'niwa.json("~/s.json", { a = 1 })');
  air.ok('sync', '--yes');
  air.module(MORE);
  air.write('~/s.json', '{ bad');
  const message = expect.stringContaining('json:~/s.json:a is unknown');
  expect(air.json('sync', '--yes')).toMatchObject({ ok: false, errors: [{ message }] });
});
