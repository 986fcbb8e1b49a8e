import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { archivedText } from '../support/archived-folders.ts';
import { useRealMise } from '../support/real-mise.ts';
import { hasTools } from '../support/real-tools.ts';
import { World } from '../support/world.ts';

const FOLDER = '~/.config/mise';
const CONFIG = `${FOLDER}/config.toml`;
const INSTALLS = '~/.local/share/mise/installs';
const versions = ['5.1.0', '6.2.0', '6.3.1', '7.0.0'];

function withMise(...tools) {
  const world = new World();
  useRealMise(world, Object.fromEntries(tools.map((tool) => [tool, { versions }])));
  // niwa is started inside a project that nobody has trusted.
  world.write(`${world.folder}/mise.toml`, '[env]\nA = "{{ exec(command=\'false\') }}"\n');
  return world;
}

describe.runIf(hasTools('mise'))('the real mise', () => {
  test('undo gives every entry back as it was written, in whichever file it was', () => {
    const world = withMise('list', 'table', 'inline', 'node', 'fresh');
    for (const version of ['5.1.0', '6.3.1'])
      world.write(`${INSTALLS}/list/${version}/bin/x`, '', 0o755);
    world.write(
      `${FOLDER}/mise.toml`,
      '# mine\r\n[tools]\r\nlist = ["6", { version = "5", a = "b" }] # both\r\nnodejs = "5"\r\n',
    );
    world.write(`${FOLDER}/conf.d/a.toml`, '[tools.table]\n# why\nversion = "5"\na = "b"\n');
    world.write(`${FOLDER}/config.local.toml`, '[tools]\ninline = {\n  version = "5",\n}\n', 0o600);
    const before = world.snapshot(FOLDER);

    world.config('niwa.mise.tool { list = "6" }');
    expect(world.states()).toEqual({ 'mise:list': 'in-sync' });
    world.config(
      'niwa.mise.tool { list = "7", table = "7", inline = "7", node = "7", fresh = "7" }',
    );
    world.remove(`${world.folder}/mise-calls`);
    expect(world.niwa('plan').stdout).toContain('6.3.1, 5 → 7 alone');
    expect(world.read(`${world.folder}/mise-calls`)).toBe('ls --global --json\n');
    world.apply('--verify');
    expect(world.read(`${FOLDER}/mise.toml`)).not.toContain('nodejs');
    world.undo();
    expect(world.snapshot(FOLDER)).toEqual(before);
    expect(
      ['5.1.0', '6.3.1', '7.0.0'].map((each) => world.has(`${INSTALLS}/list/${each}`)),
    ).toEqual([true, true, false]);
  });

  test("a person's later edits outlast a removal and an undo, or stop it", () => {
    const world = withMise('widget', 'other');
    const edit = (from, to) => world.write(CONFIG, world.read(CONFIG).replace(from, to));
    world.write(CONFIG, '[tools]\n# above\nwidget = ["5", "6"] # after\n');
    world.config('niwa.mise.tool { widget = "7" }');
    world.apply();
    world.config();
    world.ok('pull', '--remove', 'mise:widget');
    expect(world.read(CONFIG)).toBe('[tools]\n# above\n');
    world.undo();

    edit('"7"\n', '["7", "6"]\nother = "5"\n');
    expect(world.niwa('undo', '--yes').output).toContain('has changed since that apply');
    world.undo('--force');
    expect(world.read(CONFIG)).toBe('[tools]\n# above\nwidget = ["5", "6"] # after\nother = "5"\n');
  });

  test.each([
    ['its program', 'bin/main'],
    ['its whole bin', 'bin'],
  ])(
    'a version that has lost %s is missing, and is archived before it is installed again',
    (_, lost) => {
      const world = withMise('widget');
      world.config('niwa.mise.tool { widget = "6" }');
      world.apply();
      world.remove(`${INSTALLS}/widget/6.3.1/${lost}`);
      world.write(`${INSTALLS}/widget/6.3.1/lib/script`, 'mine', 0o755);
      expect(world.states()).toEqual({ 'mise:widget': 'missing' });
      world.apply('--verify');
      expect(world.has(`${INSTALLS}/widget/6.3.1/bin/main`)).toBe(true);
      expect(archivedText(world, 'mise:widget')).toContain('mine');
    },
  );

  test('an install that was killed is done again, even after `mise cache clear`', () => {
    const world = new World({ spawns: true });
    const kill = 'read mise niwa < ~/pids; rm ~/armed && kill -9 $niwa $mise $$';
    const install = `${kill}\n: > "$ASDF_INSTALL_PATH/whole"`;
    useRealMise(world, { widget: { versions, install } });
    const mise = `${world.env.PATH}/mise`;
    world.write(
      mise,
      world.read(mise).replace('\n', () => '\necho $$ $PPID > ~/pids\n'),
    );
    world.write('~/armed', '');
    world.config('niwa.mise.tool { widget = "6" }');
    expect(world.niwa('apply', '--yes').signal).toBe('SIGKILL');
    execFileSync('mise', ['cache', 'clear'], { env: world.env, cwd: '/', stdio: 'ignore' });
    world.apply('--verify');
    expect(world.has(`${INSTALLS}/widget/6.3.1/whole`)).toBe(true);
  });

  test.each([
    [
      'something has been put into',
      (world) => world.write(`${INSTALLS}/widget/6.3.1/lib/mine`, ''),
    ],
    [
      'a project has come to use',
      (world) => {
        world.write('~/project/readme', '');
        const options = { env: world.env, cwd: world.path('~/project'), stdio: 'ignore' } as const;
        execFileSync('mise', ['use', 'widget@6'], options);
      },
    ],
  ])('undo leaves a version that %s', (_, use) => {
    const world = withMise('widget');
    world.remove(`${world.folder}/mise.toml`);
    world.config('niwa.mise.tool { widget = "6" }');
    world.apply();
    use(world);
    const before = world.snapshot(INSTALLS);
    expect(world.undo().output).toContain('6.3.1 stays installed');
    expect([world.has(CONFIG), world.snapshot(INSTALLS)]).toEqual([false, before]);
  });

  test('every form of version converges, with a pin and without', () => {
    const world = withMise('a', 'b', 'c', 'd', 'e');
    fs.mkdirSync(world.path('~/own/bin'), { recursive: true });
    const forms =
      'a = "v6.3.1", b = "prefix:6", c = "sub-1:latest", d = "system", e = "path:~/own"';
    world.config(`niwa.mise.tool { ${forms} }`);
    world.apply('--verify');
    world.undo();
    expect([world.has(CONFIG), world.has('~/own/bin')]).toEqual([false, true]);

    world.ok('update');
    expect(world.read('@self/niwa.lock').match(/(?<=^version = ").*(?=")/gm)).toEqual([
      '6.3.1',
      '6.3.1',
      '6.3.1',
      'system',
      'path:~/own',
    ]);
    world.apply('--verify');
    world.write(CONFIG, 'broken = [');
    expect(new Set(Object.values(world.states()))).toEqual(new Set(['unknown']));
  });
});
