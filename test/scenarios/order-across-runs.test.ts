import { describe, expect, test } from 'vitest';
import { World } from '../support/world.ts';

function applied(...lines) {
  const world = new World({ platform: 'linux' });
  world.config(...lines);
  world.apply();
  return world;
}

const namesIn = (world) => Object.keys(JSON.parse(world.read('~/a.json')));

describe('a new rule among keys that have to move for it', () => {
  const before = 'niwa.json("~/a.json", { zoom = 1, g = 1, r = 1 })';
  const after = (between) => [
    'niwa.json("~/a.json", { g = 1, ["a *"] = 2 })',
    between,
    'niwa.json("~/a.json", { zoom = 0, r = 1 })',
  ];
  const FILE = 'niwa.file("~/b/c", { content = "" })';

  test('is followed by them, also after an apply that stopped in between', () => {
    const world = applied(before);
    world.config(...after('niwa.run("exit 1", { creates = "~/never" })'));
    const { output } = world.niwa('apply', '--yes');
    expect(namesIn(world), output).toEqual(['zoom', 'g', 'a *', 'r']);
    world.config(...after(FILE));
    world.apply('--verify');
    expect(namesIn(world)).toEqual(['g', 'a *', 'zoom', 'r']);
  });

  test('does not make the same order its own when a person brings it back', () => {
    const world = applied(before);
    world.config(...after(FILE));
    world.apply('--verify');
    world.write('~/a.json', '{ "zoom": 0, "g": 1, "a *": 2, "r": 1 }');
    expect(world.states()['json:~/a.json:zoom']).toBe('drift');
  });
});

test('add keys joins the line that follows the file, in whichever module it is', () => {
  const world = applied('niwa.json("~/a.json", {}, { follow = true })');
  world.write('~/a.json', '{ "a *": 1, "b *": 2 }');
  world.ok('add', 'keys', '~/a.json');
  expect(world.read('@self/init.luau').replace(/\s/g, '')).toMatch(
    /\{\["a\*"\]=1,\["b\*"\]=2,?\},\{follow=true\}/,
  );
});

describe.each([
  [
    'git keys',
    '~/.gitconfig',
    ['niwa.gitconfig { ["user.email"] = "home", ["include.path"] = "work" }'],
    () => '[include]\n\tpath = work\n[user]\n\temail = home\n',
  ],
  [
    'the rules in a value',
    '~/a.json',
    ['niwa.json("~/a.json", { rules = { ["b *"] = 1, ["a *"] = 2 } })'],
    () => '{ "rules": { "a *": 2, "b *": 1 } }',
  ],
  [
    'blocks',
    '~/f',
    ['b', 'a'].map((name) => `niwa.block("~/f", { name = "${name}", content = "" })`),
    (text) => text.replace(/(.*)(# >>> niwa: a.*)/s, '$2$1'),
  ],
])('an order of %s that niwa 0.3 left unrecorded', (_, file, lines, reorder) => {
  function upgraded() {
    const world = applied(...lines);
    const journal = world.journal();
    for (const { spec } of Object.values(journal.acknowledged)) {
      delete spec.Map.order;
      delete spec.Map.placement;
    }
    world.write(`${world.state}/journal.json`, JSON.stringify(journal));
    world.write(file, reorder(world.read(file)));
    return world;
  }

  test('is held back by pull --all, which names the way to keep the lines', () => {
    const world = upgraded();
    const config = world.read('@self/init.luau');
    const { output } = world.niwa('pull', '--all');
    expect(output.replace(/\s+/g, ' ')).toContain(`niwa apply --force ${file}`);
    expect(world.read('@self/init.luau')).toBe(config);
  });

  test('is pulled by name', () => {
    const world = upgraded();
    const text = world.read(file);
    world.ok('pull', ...world.proposals());
    world.apply('--verify');
    expect(world.read(file)).toBe(text);
  });
});

test('pull joins the entries of a git key whose values have come together', () => {
  const world = applied('niwa.gitconfig { ["a.b"] = 1, ["include.path"] = "x", ["a.b #2"] = 2 }');
  world.write('~/.gitconfig', '[a]\n\tb = 1\n\tb = 2\n[include]\n\tpath = x\n');
  world.ok('pull', '--all');
  expect(world.read('@self/init.luau')).toContain('{ ["a.b"] = { 1, 2 }, ["include.path"] = "x" }');
});
