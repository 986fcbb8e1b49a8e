import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { archivedText } from '../support/archived-folders.ts';
import { usePipx, useUv } from '../support/real-installers.ts';
import { hasTools } from '../support/real-tools.ts';
import { World } from '../support/world.ts';

const INSTALLERS = [
  { call: 'uv.tool', program: 'uv', use: useUv, venv: '~/.local/share/uv/tools/hello' },
  { call: 'pipx.app', program: 'pipx', use: usePipx, venv: '~/.local/share/pipx/venvs/hello' },
];

describe.each(INSTALLERS)(
  'the real $program',
  { timeout: 180_000 },
  ({ call, program, use, venv }) => {
    const identity = `${call}:hello`;
    const story = test.runIf(hasTools(program, 'python3', 'zip'));
    const runs = (world) =>
      execFileSync(world.path('~/.local/bin/hello'), { env: world.env, encoding: 'utf8' }).trim();
    const moduleIn = (world) =>
      `${venv}/lib/${fs.readdirSync(world.path(`${venv}/lib`))[0]}/site-packages/hello.py`;

    function declared() {
      const world = new World({ platform: 'linux', spawns: true });
      use(world);
      Object.assign(world.env, {
        UV_FIND_LINKS: `${world.folder}/wheels`,
        // A hard link would carry an edit into uv's cache.
        UV_LINK_MODE: 'copy',
        PIPX_HOME: world.path('~/.local/share/pipx'),
      });
      world.config(`niwa.${call} "hello"`);
      return world;
    }

    story('a tool whose Python is gone is missing, and apply repairs it', () => {
      const world = declared();
      world.apply();
      world.remove(`${venv}/bin/python`);
      world.link(`${venv}/bin/python`, '~/nowhere');
      expect(world.states()).toEqual({ [identity]: 'missing' });
      expect(world.json('upgrade', '--yes').items).toMatchObject([{ outcome: 'unknown' }]);
      world.apply('--verify');
      expect(runs(world)).toBe('1.1.0');
    });

    story('a repair that fails leaves the environment as it was', () => {
      const world = declared();
      world.apply();
      world.remove('~/.local/bin/hello');
      for (const wheel of fs.readdirSync(`${world.folder}/wheels`))
        world.remove(`${world.folder}/wheels/${wheel}`);
      expect(world.niwa('apply', '--yes').code).toBe(1);
      expect(world.has(moduleIn(world))).toBe(true);
    });

    story('an install that was killed is done again', () => {
      const world = declared();
      const [wrapper, script] = [
        `${world.env.PATH}/${program}`,
        world.read(`${world.env.PATH}/${program}`),
      ];
      world.write(wrapper, `${script.replace(' exec ', ' ')}kill -9 $PPID\n`);
      expect(world.niwa('apply', '--yes').signal).toBe('SIGKILL');
      world.write(wrapper, script);
      world.remove(moduleIn(world));
      world.apply('--verify');
      expect(runs(world)).toBe('1.1.0');
    });

    story('undo archives an environment only if it has been edited', () => {
      const world = declared();
      world.apply();
      runs(world);
      world.undo();
      expect(archivedText(world, identity)).not.toContain('hello.py');
      world.apply();
      world.write(moduleIn(world), 'my patch');
      world.undo();
      expect(archivedText(world, identity)).toContain('my patch');
    });

    story('a tool that its index no longer has is unknown to upgrade, and not current', () => {
      const world = declared();
      world.apply();
      expect(world.json('upgrade', '--yes').items).toMatchObject([{ outcome: 'current' }]);
      for (const version of ['1.0.0', '1.1.0'])
        world.remove(`${world.folder}/wheels/hello-${version}-py3-none-any.whl`);
      expect(world.json('upgrade', '--yes').items).toMatchObject([{ outcome: 'unknown' }]);
    });
  },
);

test.runIf(hasTools('pipx', 'python3', 'zip')).each([
  ['before', () => '#!/bin/sh\nkill -9 $PPID\n'],
  ['after', (script) => `${script.replace(' exec ', ' ')}kill -9 $PPID\n`],
])(
  'a pipx repair that is killed %s its install keeps what was injected',
  { timeout: 180_000 },
  (_, killing) => {
    const world = new World({ platform: 'linux', spawns: true });
    usePipx(world);
    world.env.PIPX_HOME = world.path('~/pipx');
    world.config('niwa.pipx.app "hello"');
    world.apply();
    const wrapper = `${world.env.PATH}/pipx`;
    execFileSync(wrapper, ['inject', 'hello', 'plugin'], { env: world.env, stdio: 'ignore' });
    world.remove('~/.local/bin/hello');

    const script = world.read(wrapper);
    world.write(wrapper, killing(script));
    expect(world.niwa('apply', '--yes').signal).toBe('SIGKILL');
    world.write(wrapper, script);
    world.apply('--verify');
    const receipt = JSON.parse(world.read('~/pipx/venvs/hello/pipx_metadata.json'));
    expect(Object.keys(receipt.injected_packages)).toEqual(['plugin']);
    expect(world.has('~/pipx/venvs.niwa')).toBe(false);
  },
);
