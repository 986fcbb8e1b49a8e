import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { onTerminal } from '../../../../test/support/terminal.ts';
import { sha256, Upstream } from '../../../../test/support/upstream.ts';

const BIN = '~/.local/bin/tool';

async function released(assets, options?) {
  const upstream = await Upstream.start();
  upstream.release('acme/tool', 'v1', assets(upstream), options);
  const world = upstream.world();
  world.config('niwa.github_release { repo = "acme/tool" }');
  return { upstream, world };
}

const bare = () => ({ 'tool-darwin-arm64': 'one' });

test.each(['tar.gz', 'tar.xz', 'zip'])(
  'a program is found inside a %s, and undone',
  async (ending) => {
    const name = `tool_macOS_arm64.${ending}`;
    const files = { 'x/bin/tool': 'program', 'x/share/man/tool.1': '' };
    const { world } = await released((upstream) => ({ [name]: upstream.archive(name, files) }), {
      digests: false,
    });
    expect(world.niwa('apply', '--yes').stderr).toContain('niwa update acme/tool');
    world.ok('update');
    world.apply('--verify');
    expect([world.read(BIN), world.mode(BIN)]).toEqual(['program', 0o755]);
    world.undo();
    expect(world.has(BIN)).toBe(false);
  },
);

test('further programs of a download share its pin, and each is a resource of its own', async () => {
  const [name, more] = ['tool-macos.tar.gz', '~/.local/bin/tool-keygen'];
  const packed = (upstream, version) => ({
    [name]: upstream.archive(name, { 'x/tool': version, 'x/tool-keygen': `key ${version}` }),
  });
  const { upstream, world } = await released((each) => packed(each, 'one'));
  world.config('niwa.github_release { repo = "acme/tool", also = { "tool-keygen" } }');
  world.ok('update');
  world.apply('--verify');
  world.ok('check', '--locked');
  expect(world.read('@self/niwa.lock').match(/acme[^"]*/g)).not.toContain('acme/tool:tool-keygen');

  upstream.release('acme/tool', 'v2', packed(upstream, 'two'));
  world.ok('update', 'acme/tool');
  world.apply('--verify');
  expect([world.read(BIN), world.read(more)]).toEqual(['two', 'key two']);
  world.undo();
  expect([world.read(BIN), world.read(more)]).toEqual(['one', 'key one']);
  world.apply();

  world.config('niwa.github_release { repo = "acme/tool" }');
  world.ok('pull', '--remove', 'acme/tool:tool-keygen');
  expect([world.read(BIN), world.has(more)]).toEqual(['two', false]);
  world.undo();
  expect(world.read(more)).toBe('key two');
});

test('a program that needs its folders keeps them', async () => {
  const files = { 'x/bin/tool': 'program', 'x/share/tool/runtime': 'needed' };
  const { world } = await released((upstream) => ({
    'tool-macos.tar.gz': upstream.archive('a.tar.gz', files),
  }));
  world.ok('update');
  world.apply('--verify');
  expect(
    world.read(`${fs.realpathSync(world.path(BIN)).replace(/bin\/tool$/, '')}share/tool/runtime`),
  ).toBe('needed');
});

test.each([
  ['a wrong hash', '', 'tampered', /wrong hash/],
  ['a cut download', '.fault', 'cut', /cut short/],
  ['a rate limit', '.fault', 'limit', /rate limit/],
])(
  '%s leaves the old binary in place and says which it was',
  async (_, ending, content, message) => {
    const { upstream, world } = await released(bare);
    world.ok('update');
    world.apply();
    upstream.release('acme/tool', 'v2', { 'tool-darwin-arm64': 'two' });
    world.ok('update');
    upstream.put(`acme/tool/releases/download/v2/tool-darwin-arm64${ending}`, content);
    expect(world.niwa('apply', '--yes')).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(message),
    });
    expect([world.read(BIN), world.states()]).toEqual([
      'one',
      { 'github_release:acme/tool': 'pending' },
    ]);
  },
);

test('an archive with an entry outside its folder is not unpacked', async () => {
  const { upstream, world } = await released((upstream) => ({
    'tool-macos.tar.gz': upstream.archive(
      'a.tar.gz',
      { tool: '' },
      '-P',
      process.platform === 'darwin' ? '-s,^,../,' : '--transform=s,^,../,',
    ),
  }));
  expect(world.niwa('update').stderr).toContain('outside its own folder');
  const hash = sha256(
    fs.readFileSync(`${upstream.root}/acme/tool/releases/download/v1/tool-macos.tar.gz`),
  );
  world.write(
    '@self/niwa.lock',
    `[github_release."acme/tool"]\nversion = "1"\nsha256 = "${hash}"\n`,
  );
  expect(world.niwa('apply', '--yes').stderr).toContain('outside its own folder');
});

test("a person's binary is protected, and an orphan's removal can be undone", async () => {
  const { world } = await released(bare);
  world.config('niwa.github_release { repo = "acme/tool", bin = "t" }');
  world.write('~/.local/bin/t', 'mine', 0o700);
  world.ok('update');
  expect(Object.values(world.states())).toEqual(['protected']);
  world.apply('--force', 'acme/tool');
  world.config();
  world.ok('pull', '--remove', 'acme/tool');
  expect(world.has('~/.local/bin/t')).toBe(false);
  world.undo();
  world.undo();
  expect([world.read('~/.local/bin/t'), world.mode('~/.local/bin/t')]).toEqual(['mine', 0o700]);
});

test('a pin of niwa 0.1 installs by either tag after a newer release, and the token stays out of argv', async () => {
  const { upstream, world } = await released(bare);
  upstream.release('acme/tool', '0.9', { 'tool-darwin-arm64': 'old' });
  upstream.release('acme/tool', 'v2', { 'tool-darwin-arm64': 'two' });
  world.write(
    '@self/niwa.lock',
    `[github_release."acme/tool"]\nversion = "0.9"\nsha256 = "${sha256('old')}"\n`,
  );
  world.env.GITHUB_TOKEN = 'sekrit';
  expect(world.apply('--debug', '--verify').output).not.toContain('sekrit');
  expect(upstream.requests()).toEqual([
    '/repos/acme/tool/releases/tags/v0.9 Bearer sekrit',
    '/repos/acme/tool/releases/tags/0.9 Bearer sekrit',
    '/acme/tool/releases/download/0.9/tool-darwin-arm64',
  ]);
});

test('an ambiguous pick is settled by a pattern, and update asks before writing', async () => {
  const { world } = await released(() => ({
    'tool-darwin-arm64': 'a',
    'server-darwin-arm64': 'b',
  }));
  expect(world.niwa('update').stderr).toContain('several assets');
  world.config('niwa.github_release { repo = "acme/tool", asset = "tool-*" }');
  const session = onTerminal(world, 'update');
  await session.answer('Write niwa.lock?', 'n\r');
  await session.ended;
  expect(world.has('@self/niwa.lock')).toBe(false);
  world.ok('update');
  expect(world.read('@self/niwa.lock')).toContain(
    'assets.darwin-arm64 = { name = "tool-darwin-arm64"',
  );
});

test('check --upstream tells gone from unreachable and rate-limited', async () => {
  const { upstream, world } = await released(bare);
  const statuses = () =>
    Object.values(world.json('check', '--upstream').upstream).map(({ status }) => status);
  world.config(
    ...['tool', 'limited'].map((name) => `niwa.github_release { repo = "acme/${name}" }`),
  );
  upstream.put('repos/acme/limited/releases/latest.fault', 'limit');
  expect(statuses()).toEqual(['there', 'rate-limited']);
  world.ok('check', '--upstream');

  world.config(
    'niwa.github_release { repo = "acme/gone" }',
    'niwa.brew.formula { "jq", "nosuch" }',
    'niwa.use "github:acme/gone@v1"',
  );
  expect(statuses()).toEqual(['gone', 'there', 'gone', 'gone']);
  expect(world.niwa('check', '--upstream').code).toBe(1);
  world.env.NIWA_GITHUB_API = 'http://127.0.0.1:9';
  expect(statuses()[0]).toBe('unreachable');
});

test('a name that ends in its platform is a bare program', async () => {
  const { world } = await released(() => ({
    'tool-v1.darwin.arm64': 'one',
    'tool-v1.darwin.arm64.sig': '',
  }));
  world.ok('update');
  world.apply('--verify');
  expect(world.read(BIN)).toBe('one');
});

test('a pin with one hash takes the asset that has it', async () => {
  const { world, upstream } = await released(bare);
  const archive = upstream.archive('t.tar.gz', { tool: 'packed' });
  upstream.release('acme/tool', 'v1', { 'tool-darwin-arm64.tar.gz': archive, ...bare() });
  world.write(
    '@self/niwa.lock',
    `[github_release."acme/tool"]\nversion = "1"\nsha256 = "${sha256(archive)}"\n`,
  );
  world.apply('--verify');
  expect(world.read(BIN)).toBe('packed');
});

test("a person's own program is protected, before the pin and after it", async () => {
  const { world } = await released(bare);
  world.write(BIN, 'mine');
  world.apply();
  world.ok('update');
  world.apply();
  expect([world.read(BIN), world.states()]).toEqual([
    'mine',
    { 'github_release:acme/tool': 'protected' },
  ]);
});

test('of a .curlrc only the way to the server counts, and a trace never gets the token', async () => {
  const { upstream, world } = await released(bare);
  const habits = ['-w "\\n%{time_total}"', 'remote-name-all', '--include', 'fail', 'verbose'];
  const trace = `${world.folder}/trace`;
  world.write(
    '~/.curlrc',
    ['\uFEFF# mine', ...habits, `trace-ascii = "${trace}"`, `proxy = ${upstream.url}`, ''].join(
      '\r\n',
    ),
  );
  // Nothing listens there, so only the proxy can answer.
  const nobody = 'http://127.0.0.1:9';
  Object.assign(world.env, { NIWA_GITHUB_API: nobody, NIWA_GITHUB_URL: nobody });
  world.env.GITHUB_TOKEN = 'sekrit';
  const output = world.ok('update', '--debug').output + world.apply('--verify').output;
  expect([world.read(BIN), world.has(trace)]).toEqual(['one', false]);
  expect(upstream.requests()[0]).toBe(`${nobody}/repos/acme/tool/releases/latest Bearer sekrit`);
  expect(output + JSON.stringify(world.snapshot(world.folder))).not.toContain('sekrit');
});

test("update refuses Intel's asset on Apple silicon until it is named, and a folder off PATH is named", async () => {
  const { world } = await released(() => ({ 'tool-1-darwin-amd64': 'intel' }));
  expect(world.niwa('update').stderr).toContain('Rosetta, give asset = "tool-*-darwin-amd64"');
  expect(world.has('@self/niwa.lock')).toBe(false);
  world.config('niwa.github_release { repo = "acme/tool", asset = "tool-*-darwin-amd64" }');
  world.ok('update');
  expect(world.apply('--verify').stdout).toContain('export PATH="$HOME/.local/bin:$PATH"');
  expect(world.read(BIN)).toBe('intel');
  world.env.PATH += `:${world.home}/.local/bin/`;
  expect(world.ok('plan').stdout).not.toContain('PATH');
});

test('a pipe or a broken link in the place of the lock is refused', async () => {
  const { world } = await released(bare);
  execFileSync('mkfifo', [world.path('@self/niwa.lock')]);
  expect(world.niwa('plan').stderr).toContain('niwa.lock is not a regular file');
  expect(world.niwa('update').stderr).toContain('niwa.lock is a pipe');
  world.remove('@self/niwa.lock');
  world.link('@self/niwa.lock', '~/nowhere');
  expect(world.niwa('plan').stderr).toContain('niwa.lock is not a regular file');
});
