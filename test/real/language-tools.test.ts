import { spawnSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { byHand } from '../../packages/probes-tools/src/language/stand-in-registry.ts';
import { useCargo, useGo, usePipx, useUv } from '../support/real-installers.ts';
import { hasTools } from '../support/real-tools.ts';
import { World } from '../support/world.ts';

// `starts` installs 1.0.0 as a person would, and `keeps` finds what they gave it besides.
const INSTALLERS = [
  {
    call: 'uv.tool',
    needs: ['uv', 'python3'],
    use: useUv,
    starts: ({ folder }) => [
      [
        'uv',
        'tool',
        'install',
        `--find-links=${folder}/wheels`,
        '--with=plugin<1.1',
        'hello==1.0.0',
      ],
    ],
    // Its pin goes with the first upgrade, and no undo may leave another.
    keeps: (world) =>
      /"hello" }.*"<1.1"/s.test(world.read('~/.local/share/uv/tools/hello/uv-receipt.toml')),
    program: '~/.local/bin/hello',
  },
  {
    call: 'pipx.app',
    needs: ['pipx', 'python3'],
    use: usePipx,
    starts: () => [
      ['pipx', 'install', 'hello==1.0.0'],
      ['pipx', 'inject', 'hello', 'plugin'],
    ],
    keeps: (world) =>
      Object.keys(world.snapshot()).some((file) => /venvs\/hello\/.*\/plugin\.py$/.test(file)),
    program: '~/.local/bin/hello',
  },
  {
    call: 'cargo.crate',
    needs: ['cargo', 'rustc'],
    use: useCargo,
    starts: () => [['cargo', 'install', '--features=loud', 'hello@1.0.0']],
    keeps: (world) => world.read('~/crates/.crates2.json').includes('loud'),
    program: '~/crates/bin/hello',
  },
  {
    call: 'go.tool',
    name: 'example.com/tools/cmd/hello',
    needs: ['go'],
    use(world) {
      useGo(world);
      byHand(world, 'go', 'env', '-w', `GOBIN=${world.home}/programs`);
    },
    starts: () => [['go', 'install', '-tags=loud', 'example.com/tools/cmd/hello@v1.0.0']],
    keeps: (world) => world.read('~/programs/hello').includes('-tags=loud'),
    program: '~/programs/hello',
  },
];

describe.each(INSTALLERS)(
  'the real tool behind $call',
  ({ call, name = 'hello', needs, use, starts, keeps, program }) => {
    test.runIf(hasTools('zip', ...needs))(
      'a tool keeps its options through an upgrade, a failure, a removal and each undo',
      () => {
        const world = new World({ platform: process.platform });
        const identity = `${call}:${name}`;
        const runs = () => {
          const { stdout, stderr } = spawnSync(world.path(program), {
            // Python knows its bytecode by a size and a whole second, which two versions can share.
            env: { ...world.env, PYTHONDONTWRITEBYTECODE: '1' },
            encoding: 'utf8',
          });
          return [(stdout + stderr).trim(), keeps(world)];
        };
        use(world);
        for (const command of starts(world)) byHand(world, ...command);
        world.config();
        expect(world.json('pull').proposals).toMatchObject([{ identity, needsDecision: true }]);

        world.config(`niwa.${call} "${name}"`);
        world.apply();
        expect(world.json('upgrade', '--yes').items).toMatchObject([
          { identity, outcome: 'upgraded' },
        ]);
        expect(runs()).toEqual(['1.1.0', true]);
        world.undo();
        expect(runs()).toEqual(['1.0.0', true]);

        world.config(`niwa.${call} { name = "${name}", version = "1.9.0" }`);
        expect(world.niwa('apply', '--yes').code).toBe(1);
        expect(runs()).toEqual(['1.0.0', true]);

        world.config();
        world.ok('pull', '--remove', identity);
        expect(world.has(program)).toBe(false);
        world.undo();
        expect(runs()).toEqual(['1.0.0', true]);

        world.config(`niwa.${call} "${name}"`);
        world.remove(program);
        expect(world.states()[identity]).toBe('missing');
        // go keeps no record but the program itself.
        if (call === 'go.tool') return;
        world.apply('--verify');
        expect(runs()).toEqual(['1.0.0', true]);
      },
    );
  },
);
