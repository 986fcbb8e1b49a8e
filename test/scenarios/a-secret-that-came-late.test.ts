// A value is on the machine, or in the repo, before it is a secret or before niwa knows its new value.
import { describe, expect, test } from 'vitest';
import { TOKEN, withRemote } from '../support/remote.ts';
import { World } from '../support/world.ts';

const VALUE = 'plain-hunter2';
const seal = (world, value = VALUE) => world.piping(value, 'add', 'secret', 'app');

describe('a value that was pushed before it was sealed', () => {
  function pushed() {
    const { world } = withRemote();
    world.write('@self/files/env', `# mine\nexport APP=${VALUE}\n`);
    world.ok('sync', '--yes');
    const commit = world.git('log', '--format=%h', '--abbrev=7', '--', 'files/env');
    return { world, place: `line 2 of files/env, in commit ${commit}` };
  }

  test('is placed by add secret, which says to rotate it', () => {
    const { world, place } = pushed();
    const { code, output } = seal(world);
    expect(output).toContain('line 2 of files/env has a copy of the secret "app"');
    expect(output).toMatch(new RegExp(`${place}.*Rotate it`, 's'));
    expect([code, output.includes(VALUE)]).toEqual([0, false]);
  });

  test.each(['sync --yes', 'check'])('is said to be in the repo by %s', (line) => {
    const { world } = pushed();
    seal(world);
    expect(world.niwa(...line.split(' ')).output).toContain(
      'line 2 of files/env has a copy of the secret "app", in clear in the repo',
    );
  });

  test('fails doctor --deep after its line is gone, until it is rotated', () => {
    const { world, place } = pushed();
    seal(world);
    world.remove('@self/files/env');
    world.ok('sync', '--yes');
    const { code, stdout } = world.niwa('doctor', '--deep');
    expect([code, stdout]).toEqual([1, expect.stringContaining(place)]);
    expect(seal(world, 'rotated-hunter3').stdout).not.toContain('Warning');
    world.ok('doctor', '--deep');
  });

  test('passes doctor --deep once its line says that it is no secret', () => {
    const { world } = pushed();
    seal(world);
    world.write('@self/files/env', `export APP=${VALUE} # niwa:allow\n`);
    expect(world.ok('sync', '--yes').output).not.toContain('has a copy');
    world.ok('doctor', '--deep');
  });
});

test('a value in the message of an unpushed commit is named by add secret, and not by doctor', () => {
  const { world } = withRemote();
  world.ok('sync', '--yes');
  world.git('commit', '--allow-empty', '-qm', `Use ${VALUE}`);
  expect(seal(world).stdout).toContain('history: the message of commit');
  world.ok('doctor', '--deep');
});

const LINES = [
  'niwa.file("~/token", { content = niwa.render("is {it}\\n", { it = niwa.secret("app") }) })',
  'niwa.json("~/app.json", { token = niwa.secret("app") })',
];

function holding(value) {
  const world = new World();
  world.config(...LINES);
  world.write('~/token', `is ${value}\n`, 0o600);
  world.write('~/app.json', JSON.stringify({ token: value }), 0o600);
  return world;
}

describe('a plan of what is in place already', () => {
  test.each([
    [VALUE, ['in-sync', 'in-sync']],
    ['another-hunter2', ['protected', 'pending']],
  ])('compares %s with an age file', (value, states) => {
    const world = holding(value);
    seal(world);
    expect(Object.values(world.states())).toEqual(states);
  });

  test('claims no difference from a value in the keychain, which comes before the age file', () => {
    const world = holding(VALUE);
    world.faults({ keychain: { app: VALUE } });
    seal(world, 'another-hunter2');
    world.calls();
    const { stdout } = world.niwa('plan');
    expect(stdout).toMatch(/file:~\/token +not compared/);
    expect(world.calls().filter((call) => call.endsWith('-g'))).toEqual([]);
  });
});

describe('a pull that is held back gives the next step', () => {
  function applied() {
    const world = holding(VALUE);
    seal(world);
    world.apply();
    return world;
  }

  test.each([
    ['~/token', 'is newer-hunter2\n'],
    ['~/app.json', '{"token":"newer-hunter2"}'],
  ])('for a secret that was rotated in %s, and that step works', (path, text) => {
    const world = applied();
    world.write(path, text, 0o600);
    expect(world.niwa('pull', path).stdout).toContain('run `niwa add secret app`');
    seal(world, 'newer-hunter2');
    world.apply();
    expect(world.read(path)).toBe(text);
  });

  test('for a new credential in a rendered file', () => {
    const world = applied();
    world.write('~/token', `is ${VALUE}\nand ${TOKEN}\n`, 0o600);
    expect(world.niwa('pull', '~/token').stdout).toContain('`niwa add secret NAME`');
  });
});
