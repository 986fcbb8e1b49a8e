import { expect, test } from 'vitest';
import { World } from '../../../../test/support/world.ts';

const API = 'local niwa = require("@niwa")\n';
const [BASE, CLI] = ['base', 'cli'].map((name) => `require("@self/modules/${name}")\n`);
const MINE = '-- Mine.\nniwa.brew.formula "git"\n';

test.each([
  [
    `--!strict\n${API}\n${MINE}\nniwa.host()\n`,
    `--!strict\n${API}\n${BASE}\n${MINE}\n${CLI}\nniwa.host()\n`,
  ],
  [API, `${API}\n${BASE}\n${CLI}`],
  ['--!strict\nlocal x = 1\n', `--!strict\n${BASE}\nlocal x = 1\n\n${CLI}`],
])('an imported base module loads before all that a config has: %#', (before, after) => {
  const world = new World();
  world.write('@self/init.luau', before);
  world.write('~/setup.sh', '#!/bin/bash\nbrew install jq\nxcode-select --install\n');
  world.ok('import', world.path('~/setup.sh'));
  expect(world.read('@self/init.luau')).toBe(after);
});
