// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the shell's own expansions.

import { expect, test } from 'vitest';
import { plant } from '../support/trees.ts';
import { World } from '../support/world.ts';

test.each(['meta', '.dotbot'])(
  "of dotbot's profiles in %s, what all have is carried, and the rest when it is named",
  (meta) => {
    const world = new World();
    const link = (name) => `- link:\n    ~/.${name}: tools/${name}\n`;
    const tree = plant(world, {
      [`${meta}/base.yaml`]: "- clean: [\n    '~',\n]\n- create: [~/src]\n",
      [`${meta}/profiles/macos`]: '\uFEFFgit\r\nzsh\r\n',
      [`${meta}/profiles/work`]: '# zsh\ngit\n\n',
      ...Object.fromEntries(
        ['git', 'zsh'].flatMap((name) => [
          [`${meta}/configs/${name}.yaml`, link(name)],
          [`tools/${name}`, name],
        ]),
      ),
    });
    const { notCarried, needless } = world.json('import', tree);
    expect(needless.map(({ file }) => file)).toEqual([`${tree}/${meta}/base.yaml`]);
    expect(notCarried).toMatchObject([
      {
        file: `${tree}/${meta}/configs/zsh.yaml`,
        reason: expect.stringContaining('not every profile'),
      },
    ]);
    expect(Object.keys(world.states()).sort()).toEqual(['directory:~/src', 'file:~/.git']);
    expect(world.json('import', `${tree}/${meta}/configs/zsh.yaml`).notCarried).toEqual([]);
    world.apply('--dirty', '--verify');
    expect([world.read('~/.git'), world.read('~/.zsh')]).toEqual(['git', 'zsh']);
  },
);

test('helpers that call each other in branches that never run cost no more than their lines', () => {
  const world = new World();
  const names = ['a', 'b', 'c', 'd', 'e', 'f'];
  const helpers = names.map((name) => `${name}() { false && { ${names.join('; ')}; make; }; }\n`);
  world.write('~/setup.sh', `${helpers.join('')}a\nbrew install jq\n`);
  const { notCarried } = world.json('import', world.path('~/setup.sh'));
  expect(notCarried.map(({ line, text }) => `${line} ${text}`).sort()).toEqual(
    names.map((_, at) => `${at + 1} make`),
  );
  expect(Object.keys(world.states())).toEqual(['brew.formula:jq']);
});

test('a file in the home folder knows whether it is run or sourced', () => {
  const world = new World();
  world.write('~/dots/lib.sh', '[[ "${BASH_SOURCE[0]}" == "${0}" ]] || brew install jq\n');
  world.write('~/dots/setup.sh', 'source "$(dirname "$0")/lib.sh"\n');
  expect(world.json('import', world.path('~/dots/setup.sh')).notCarried).toEqual([]);
  expect(Object.keys(world.states())).toEqual(['brew.formula:jq']);
});
