import { describe, expect, test } from 'vitest';
import { World } from '../support/world.ts';

function machine(...lines) {
  const world = new World({ platform: 'linux' });
  world.config(...lines);
  return world;
}

/** A file as an empty machine gets it from this one's config. */
function onNextMachine(world, file) {
  const next = new World({ platform: 'linux' });
  for (const name of ['@self/init.luau', '@self/modules/inbox.luau'])
    if (world.has(name)) next.write(name, world.read(name));
  next.apply('--verify');
  return next.read(file);
}

const unsettled = (world) =>
  Object.entries(world.states()).flatMap(([identity, state]) =>
    state === 'in-sync' ? [] : `${identity.split(':').at(-1)} ${state}`,
  );
const compact = (text) => text.replace(/\s/g, '');

/** Leaves the journal as niwa 0.3 wrote it, with no order in any acknowledgement. */
function forgetOrder(world) {
  const journal = world.journal();
  for (const { spec } of Object.values(journal.acknowledged)) {
    delete spec.Map.order;
    delete spec.Map.placement;
  }
  world.write(`${world.state}/journal.json`, JSON.stringify(journal));
}

describe('inside a value', () => {
  const line = (...names) =>
    `niwa.json("~/a.json", { rules = { ${names.map((name) => `["${name}"] = 1`).join(', ')} } })`;
  const text = (...names) => `{"rules":{${names.map((name) => `"${name}":1`)}}}`;

  test.each([
    ['a.json', '{\n  "z": {\n    "b *": 1,\n    "10": 2,\n    "2": 3\n  },\n  "7": 4\n}\n'],
    ['b.toml', '"b *" = 1\n"a *" = 2\n\n[rules]\nx = 1\n'],
    ['a.yml', 'z:\n  "b *": 1\n  "10": 2\n  "2": 3\na: 4\n'],
    ['a.toml', '[z]\n"b *" = { y = 1, x = 2 }\n10 = 2\n2 = 3\n\n[a]\nb = 4\n'],
  ])('add keys carries the order of %s to the next machine', (name, content) => {
    const world = machine();
    world.write(`~/${name}`, content);
    world.ok('add', 'keys', `~/${name}`);
    expect(onNextMachine(world, `~/${name}`)).toBe(content);
  });

  test('rules that are swapped by hand are drift, and pull swaps them in the line', () => {
    const world = machine(line('a*', 'b*'));
    world.apply();
    world.write('~/a.json', text('b*', 'a*'));
    expect(world.niwa('plan').stdout).toContain('its entries are in another order');
    expect(unsettled(world)).toEqual(['rules drift']);
    world.ok('pull', '--all');
    expect([world.read('@self/init.luau').includes(line('b*', 'a*')), unsettled(world)]).toEqual([
      true,
      [],
    ]);
  });

  test('settings that an app has sorted are no drift', () => {
    const world = machine(line('b', 'a'));
    world.apply();
    world.write('~/a.json', text('a', 'b'));
    expect(unsettled(world)).toEqual([]);
  });

  test('rules that are swapped in the line move in the file, with their comments', () => {
    const world = machine(line('a*', 'b*'));
    const [a, b] = ['// of a\n  "a*": 1', '"b*": 1'];
    world.write('~/a.json', `{ "rules": {\n  ${a},\n  ${b} // of b\n} }`);
    world.apply();
    world.config(line('b*', 'a*'));
    world.apply();
    expect(world.read('~/a.json')).toBe(`{ "rules": {\n  ${b}, // of b\n  ${a}\n} }`);
  });

  test('undo restores their order in a file that has changed since', () => {
    const world = machine(line('b*', 'a*'));
    world.apply();
    world.config(line('a*', 'b*'));
    world.apply();
    world.write('~/a.json', text('a*', 'b*'));
    world.undo();
    expect(world.read('~/a.json')).toBe(text('b*', 'a*'));
  });

  test('a first apply leaves the same rules in another order', () => {
    const world = machine(line('a*', 'b*'));
    world.write('~/a.json', text('b*', 'a*'));
    expect(unsettled(world)).toEqual(['rules protected']);
  });

  test.each([
    ['drift', ['a*', 'b*']],
    ['conflict', ['a*', 'b*', 'c*']],
  ])('a line that niwa 0.3 wrote sorted is %s, and reorders nothing', (state, names) => {
    const world = machine(line('a*', 'b*'));
    world.apply();
    forgetOrder(world);
    world.write('~/a.json', text('b*', 'a*'));
    world.config(line(...names));
    world.niwa('apply', '--yes');
    expect([unsettled(world), world.read('~/a.json')]).toEqual([
      [`rules ${state}`],
      text('b*', 'a*'),
    ]);
  });

  test('a value with a secret in it has its order too', () => {
    const world = machine();
    world.piping('canary', 'add', 'secret', 't');
    world.config('niwa.json("~/a.json", { k = { z = niwa.secret("t"), ["b*"] = 1, ["a*"] = 2 } })');
    world.apply();
    expect(compact(world.read('~/a.json'))).toBe('{"k":{"z":"canary","b*":1,"a*":2}}');
  });
});

describe('among the keys of a table', () => {
  const FOLLOW =
    'niwa.yaml("~/a.yml", {\n  ["a *"] = 1, -- of a\n  ["c *"] = 3,\n}, { within = { "r" }, follow = true })';
  const text = (...letters) =>
    `r:\n${letters.map((letter) => `  "${letter} *": ${'.abc'.indexOf(letter)}\n`).join('')}`;

  test('a key that an app adds in the middle is pulled into the middle', () => {
    const world = machine(FOLLOW);
    world.apply();
    world.write('~/a.yml', text('a', 'b', 'c'));
    world.ok('pull', '--all');
    expect(onNextMachine(world, '~/a.yml')).toBe(text('a', 'b', 'c'));
  });

  test('a new entry in the middle of a line goes into the middle of the file', () => {
    const world = machine(FOLLOW);
    world.apply();
    world.config(FOLLOW.replace('["c', '["b *"] = 2,\n  ["c'));
    world.apply();
    expect(world.read('~/a.yml')).toBe(text('a', 'b', 'c'));
  });

  test('pull takes an order that was made by hand, and each comment stays with its entry', () => {
    const world = machine(FOLLOW);
    world.apply();
    world.write('~/a.yml', text('c', 'a'));
    expect(world.niwa('plan').stdout).toContain('it lies above "a *", whose line comes first');
    world.ok('pull', '--all');
    expect(world.read('@self/init.luau')).toContain('["c *"] = 3,\n  ["a *"] = 1, -- of a\n}');
  });

  test('a followed key joins its neighbours, in whichever module they are', () => {
    const world = machine('niwa.json("~/a.json", {}, { follow = true })');
    world.write('~/a.json', '{"a*":1,"c*":3}');
    world.ok('add', 'keys', '~/a.json');
    world.apply();
    world.write('~/a.json', '{"a*":1,"b*":2,"c*":3}');
    world.ok('pull', '--all');
    expect(compact(onNextMachine(world, '~/a.json'))).toBe('{"a*":1,"b*":2,"c*":3}');
  });

  test('a YAML name stays bare or in quotes, through add keys and pull', () => {
    const world = machine();
    const content = 'on:\n  80: a\n  "443": b\n';
    world.write('~/a.yml', content);
    world.ok('add', 'keys', '~/a.yml');
    world.write('~/a.yml', `${content}  22: c\n`);
    world.ok('pull', '--all');
    expect(onNextMachine(world, '~/a.yml')).toBe(`${content}  22: c\n`);
  });

  test('a key that YAML inherits is not absent', () => {
    const world = machine('niwa.yaml("~/a.yml", { old = niwa.absent }, { within = { "d" } })');
    world.write('~/a.yml', 'base: &b\n  old: 1\nd:\n  <<: *b\n');
    expect(unsettled(world)).toEqual(['/d/old pending']);
  });
});

describe("in git's config", () => {
  const USER = '[user]\n\temail = home\n';
  const WORK = '[includeIf "gitdir:~/work/"]\n\tpath = work\n';
  const [EMAIL, INCLUDE] = [
    '["user.email"] = "home"',
    '["includeIf.gitdir:~/work/.path"] = "work"',
  ];

  test.each([
    ['an include below a key', USER + WORK],
    ['a section on both sides of an include', `${USER + WORK}[user]\n\tname = me\n`],
    ['a key between two includes', `[include]\n\tpath = a\n${USER}[include]\n\tpath = b\n`],
    ['one key on both sides of an include', `${USER + WORK}[user]\n\temail = last\n`],
  ])('add keys carries %s to the next machine', (_, content) => {
    const world = machine();
    world.write('~/.gitconfig', content);
    world.ok('add', 'keys', '~/.gitconfig');
    expect(onNextMachine(world, '~/.gitconfig')).toBe(content);
  });

  test('add keys puts the lines of keys on both sides of a block', () => {
    const world = machine('niwa.block("~/.gitconfig", { name = "b", content = "[a]\\n\\tb = 1" })');
    world.apply();
    const content = USER + world.read('~/.gitconfig') + WORK;
    world.write('~/.gitconfig', content);
    world.ok('add', 'keys', '~/.gitconfig');
    expect(onNextMachine(world, '~/.gitconfig')).toBe(content);
  });

  test('a file that 0.3 took in sorted is left as it is, and pull mends the line', () => {
    const world = machine(`niwa.gitconfig { ${INCLUDE}, ${EMAIL} }`);
    world.apply();
    forgetOrder(world);
    world.write('~/.gitconfig', USER + WORK);
    world.niwa('apply', '--yes');
    world.niwa('apply', '--yes');
    expect([unsettled(world), world.read('~/.gitconfig')]).toEqual([
      ['user.email drift'],
      USER + WORK,
    ]);
    world.ok('pull', 'gitconfig:~/.gitconfig:user.email');
    expect(onNextMachine(world, '~/.gitconfig')).toBe(USER + WORK);
  });

  test('pull moves an entry whose value is computed', () => {
    const world = machine(
      'local at = "home"',
      `niwa.gitconfig { ${INCLUDE}, ["user.email"] = at }`,
    );
    world.apply();
    world.write('~/.gitconfig', USER + WORK);
    world.ok('pull', '--all');
    expect(world.read('@self/init.luau')).toContain(`{ ["user.email"] = at, ${INCLUDE} }`);
  });

  test('an entry that is moved in the line moves in the file, and undo moves it back', () => {
    const world = machine(`niwa.gitconfig { ${EMAIL}, ${INCLUDE} }`);
    world.apply();
    world.config(`niwa.gitconfig { ${INCLUDE}, ${EMAIL} }`);
    world.apply();
    expect(world.read('~/.gitconfig')).toBe(WORK + USER);
    world.git('config', '--global', 'a.b', 'c');
    world.undo();
    expect(world.read('~/.gitconfig')).toBe(`${USER + WORK}[a]\n\tb = c\n`);
  });

  test('a new include between two keys puts them on its sides', () => {
    const world = machine(`niwa.gitconfig { ${EMAIL}, ["a.b"] = 1 }`);
    world.apply();
    world.config(`niwa.gitconfig { ["a.b"] = 1, ${INCLUDE}, ${EMAIL} }`);
    world.apply();
    expect(world.read('~/.gitconfig')).toBe(`[a]\n\tb = 1\n${WORK}${USER}`);
  });

  test('a block between two keys of a section splits it', () => {
    const keys = ['niwa.gitconfig { ["a.x"] = 1 }', 'niwa.gitconfig { ["a.y"] = 2 }'];
    const world = machine(...keys);
    world.apply();
    world.config(keys[0], 'niwa.block("~/.gitconfig", { name = "b", content = "[b]" })', keys[1]);
    world.apply();
    expect(world.read('~/.gitconfig').replace(/#.*\n/g, '')).toBe(
      '[a]\n\tx = 1\n[b]\n[a]\n\ty = 2\n',
    );
  });

  test("keys go to git's other global file while that is the only one", () => {
    const world = machine('niwa.gitconfig { ["pull.rebase"] = true }');
    world.write('~/.config/git/config', USER);
    world.apply();
    expect(world.git('config', '--global', '--list')).toBe('user.email=home\npull.rebase=true');
  });
});

describe.each(['start', 'end'])('blocks at the %s of a file', (at) => {
  const lines = (names) =>
    [...names].flatMap((name) => [
      `niwa.block("~/f", { name = "${name}", content = "${name}", at = "${at}" })`,
      `niwa.file("~/${name}", { content = "" })`,
    ]);
  const held = (text) => text.replace(/#.*|\s/g, '');
  function applied(names) {
    const world = machine(...lines(names));
    world.write('~/f', '-\n');
    world.apply();
    return world;
  }
  const around = (names) => (at === 'start' ? `${names}-` : `-${names}`);
  const swapped = (text) =>
    text.replace(/(# >>> niwa: a.*)(# >>> niwa: b.*niwa: b <<<\n)/s, '$2$1');

  test.each([
    ['b', 'abc'],
    ['abc', 'cba'],
    ['ab', 'bca'],
  ])('follow their lines from %s to %s', (before, after) => {
    const world = applied(before);
    world.config(...lines(after));
    world.apply();
    expect([held(world.read('~/f')), unsettled(world)]).toEqual([around(after), []]);
  });

  test('go back with undo, in a file that has changed since', () => {
    const world = applied('abc');
    world.config(...lines('cba'));
    world.apply();
    world.write('~/f', world.read('~/f').replace('-', '- # mine'));
    world.undo();
    expect([held(world.read('~/f')), unsettled(world)]).toEqual([
      around('abc'),
      ['b pending', 'a pending'],
    ]);
  });

  test('are drift once they are swapped by hand, even after lines are added', () => {
    const world = applied('ab');
    world.write('~/f', swapped(world.read('~/f')));
    world.config(...lines('xyab'));
    world.niwa('apply', '--yes');
    expect(unsettled(world)).toEqual(['b drift']);
  });

  test('have their lines swapped by pull', () => {
    const world = applied('ab');
    world.write('~/f', swapped(world.read('~/f')));
    world.ok('pull', '--all');
    expect([held(onNextMachine(world, '~/f')), unsettled(world)]).toEqual(['ba', []]);
  });
});
