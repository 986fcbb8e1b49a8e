import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PATIENT, seeded } from '../support/runs.ts';
import { World } from '../support/world.ts';

const NAMES = [
  'user.email',
  'user.name',
  'core.pager',
  'credential.helper',
  'credential.https://h.helper',
];
const INCLUDED =
  '[user]\n\temail = #\n\tname = #\n[core]\n\tpager = #\n[credential]\n\thelper = #\n';

const variable = fc.oneof(
  fc.tuple(fc.constantFrom(...NAMES), fc.constantFrom('x', 'y', 'z')),
  fc.tuple(fc.constantFrom(...NAMES), fc.constantFrom('x', 'y', 'z')),
  fc.tuple(
    fc.constantFrom('include.path', 'includeIf.gitdir:/.path'),
    fc.constantFrom('~/i', '~/j'),
  ),
);
const variables = fc.array(variable, { minLength: 1, maxLength: 7 });

function textOf(lines) {
  const headings = lines.map(([name]) => name.replace(/\.[^.]*$/, '').replace(/\.(.*)/, ' "$1"'));
  return lines
    .map(([name, value], at) => {
      const heading = headings[at] === headings[at - 1] ? '' : `[${headings[at]}]\n`;
      return `${heading}\t${name.split('.').at(-1)} = ${value}\n`;
    })
    .join('');
}

function machine() {
  const world = new World({ platform: 'linux' });
  for (const name of 'ij') world.write(`~/${name}`, INCLUDED.replaceAll('#', name));
  world.config();
  world.git('init', '-q', world.path('~/work'));
  return world;
}

/** Every value that git finds for each name, in order. The credential helpers make one list. */
function meaning(world) {
  const all = world
    .git('-C', world.path('~/work'), 'config', '--global', '--includes', '--list')
    .split('\n');
  return ['user.email', 'user.name', 'core.pager', 'credential'].map((name) =>
    all.filter((line) => line.startsWith(name)),
  );
}

function follow(next, world) {
  for (const name of ['@self/init.luau', '@self/modules/inbox.luau'])
    next.write(name, world.read(name));
  next.apply('--verify');
}

test(
  'a git config means the same on a new machine and on an old one, after any edit by hand',
  PATIENT,
  () => {
    const property = fc.property(variables, variables, (first, second) => {
      const [world, old, fresh] = [machine(), machine(), machine()];
      world.write('~/.gitconfig', textOf(first));
      world.ok('add', 'keys', '~/.gitconfig');
      world.write(
        '@self/modules/inbox.luau',
        world
          .read('@self/modules/inbox.luau')
          .replace(/gitconfig (\{.*\})/s, 'gitconfig($1, { follow = true })'),
      );
      world.apply();
      follow(old, world);
      expect(meaning(old)).toEqual(meaning(world));

      world.write('~/.gitconfig', textOf(second));
      world.ok('pull', '--all');
      world.ok('plan');
      for (const next of [fresh, old]) {
        follow(next, world);
        expect(meaning(next)).toEqual(meaning(world));
      }
    });
    fc.assert(property, seeded(6));
  },
);
