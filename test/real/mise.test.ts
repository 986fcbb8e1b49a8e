import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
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
    for (const version of ['5.1.0', '6.3.1']) world.write(`${INSTALLS}/list/${version}/bin/x`, '');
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
