// What the stand-ins take the real tools to do. With NIWA_REAL_MAC=1 the same tests run against the
// real ones, and change that Mac's preferences, agents and packages.
import { spawnSync } from 'node:child_process';
import { Real } from '@niwa/model';
import { formatPlist, parsePlist } from '@niwa/plist';
import { expect, test } from 'vitest';
import { withPam } from '../../packages/probes-system/src/touch-id/contract.ts';
import { World } from '../support/world.ts';

const { NIWA_REAL_MAC, RUNNER_ENVIRONMENT, HOME, PATH, USER } = process.env;
if (NIWA_REAL_MAC && (process.platform !== 'darwin' || RUNNER_ENVIRONMENT !== 'github-hosted')) {
  throw new Error('NIWA_REAL_MAC is only for a macOS runner that GitHub throws away afterwards');
}

const DOMAIN = 'org.example.niwa-test';

function mac() {
  const world = new World();
  const { XDG_STATE_HOME, XDG_CACHE_HOME, TMPDIR } = world.env;
  if (NIWA_REAL_MAC) world.env = { HOME, PATH, USER, XDG_STATE_HOME, XDG_CACHE_HOME, TMPDIR };
  const run = (program, ...args) =>
    spawnSync(program.replace(/^\//, `${world.env.NIWA_ROOT ?? ''}/`), args, {
      ...world.user,
      env: world.env,
      encoding: 'utf8',
    });
  const exported = () => parsePlist(run('defaults', 'export', DOMAIN, '-').stdout);
  return { world, run, exported };
}

test('defaults keeps the types of XML values, and takes other text for a string', () => {
  const { run, exported } = mac();
  expect(exported()).toEqual({});
  const values = { a: 1, b: new Real(2), c: [true, '<&>'], d: { when: new Date(1e12) } };
  for (const [key, value] of Object.entries(values))
    run('defaults', 'write', DOMAIN, key, formatPlist(value));
  run('defaults', 'write', DOMAIN, 'e', '48');
  expect(exported()).toEqual({ ...values, e: '48' });
  expect(run('defaults', 'delete', DOMAIN, 'none').status).toBe(1);
  run('defaults', 'delete', DOMAIN);
});

test('a preference is applied, seen to drift, and undone', () => {
  const { world, run, exported } = mac();
  world.config(`niwa.defaults("${DOMAIN}", { size = 1 })`);
  world.apply('--verify');
  run('defaults', 'write', DOMAIN, 'size', formatPlist(2));
  expect(world.proposals()).toContain(`defaults:${DOMAIN}:size`);
  world.undo('--force');
  expect(exported()).toEqual({});
});

test('launchd has an agent after apply, and not after undo', () => {
  const { world, run } = mac();
  const print = () => run('launchctl', 'print', `gui/${process.getuid()}/${DOMAIN}`).status;
  world.config(
    `niwa.service { label = "${DOMAIN}", program = { "/usr/bin/true" }, interval = "1h" }`,
  );
  expect(print()).toBe(113);
  world.apply('--verify');
  expect(print()).toBe(0);
  world.undo();
  expect(print()).toBe(113);
});

test('brew installs nothing of a batch with a bad name, and leaves receipts that niwa reads', () => {
  const { world, run } = mac();
  world.config('niwa.brew.formula "hyperfine"');
  expect(run('brew', 'install', '--formula', 'hyperfine', 'no-such-formula').status).toBe(1);
  expect(world.states()).toEqual({ 'brew.formula:hyperfine': 'pending' });
  world.apply('--verify');
  world.undo();
  expect(world.states()).toEqual({ 'brew.formula:hyperfine': 'pending' });
});

test('code lists what it has installed, and keeps a record of it that a plan can go by', () => {
  const { world, run } = mac();
  const listed = () => run('code', '--list-extensions', '--show-versions').stdout;
  world.config('niwa.vscode.extension "editorconfig.editorconfig"');
  expect(run('code', '--install-extension', 'acme.nosuch').status).toBe(1);
  world.apply('--verify');
  expect(listed()).toMatch(/^editorconfig\.editorconfig@\d/im);
  expect(world.read(`${world.env.HOME}/.vscode/extensions/extensions.json`)).toMatch(
    /"relativeLocation":"editorconfig\./i,
  );
  world.undo();
  expect(listed()).not.toMatch(/editorconfig/i);
});

// The rest change nothing.

test("the Mac's settings can be read without root, in words that niwa knows", () => {
  const { world, run } = mac();
  if (!NIWA_REAL_MAC) world.byHand('systemsetup', '-settimezone', 'GMT');
  world.config(
    'niwa.power { charger = { sleep = 0 } }',
    'niwa.timezone "GMT"',
    'niwa.remote_login(false)',
    'niwa.startup_chime(true)',
    'niwa.firewall { enabled = true, stealth = true, block_all = true }',
  );
  world.dropRights();
  const states = Object.values(world.states());
  expect(states).toEqual(Array(7).fill(expect.stringMatching(/^(in-sync|pending)$/)));

  expect(run('nvram', 'NiwaNeverSet')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('not found'),
  });
  expect(run('systemsetup', '-gettimezone')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('administrator access'),
  });
});

test('flags, default apps, the key mapping and PAM are read as niwa expects', () => {
  const { world, run } = mac();
  if (!NIWA_REAL_MAC) {
    withPam(world);
    world.byHand('chflags', '-h', 'hidden', world.etc);
  }
  world.config(
    'niwa.hidden("/etc", true)',
    'niwa.default_app { [".md"] = "org.example.none", http = "org.example.none", nothing = "a" }',
    'niwa.keyboard { remap = { caps_lock = "escape" } }',
    'niwa.touch_id_sudo(true)',
  );
  const { items } = world.json('plan');
  expect(Object.fromEntries(items.map(({ identity, action }) => [identity, action]))).toEqual({
    'hidden:/etc': 'in-sync',
    'default_app:.md': 'change',
    'default_app:http': 'change',
    'default_app:nothing': 'create',
    keyboard: 'create',
    touch_id_sudo: 'change',
  });
  expect(run('xattr', '-spx', 'org.example.none', world.repo).status).toBe(1);
});

test('System Events lists login items, or refuses in the words that niwa knows', () => {
  const { world } = mac();
  world.config('niwa.login_item "/Applications/None.app"');
  const [{ state, remedy }] = world.json('plan').items;
  expect(remedy ?? state).toMatch(/^pending$|Automation/);
});
