import { defineConfig } from 'vitest/config';
import { LongestFirst } from './test/support/longest-first.ts';

const INSTALL = ['test/install/*.test.ts'];
/** The sweeps over every kind, crash point and random case, and the stories against real programs. */
const DEEP = [
  'test/{contract,next-mac,real}/*.test.ts',
  'test/safety/{*crashes,canary,faults-at-the-ports,model,mutations}.test.ts',
];

/** Each of several seeds gets the deep tests to itself, so that one long file can use every core. */
const SEEDS = process.env.NIWA_PROPERTY_SEED?.split(',') ?? [];

const deep = (name, env = {}) => ({
  extends: true,
  test: { name, include: DEEP, isolate: false, env },
});

export default defineConfig({
  test: {
    execArgv: ['--single-threaded-gc', '--min-semi-space-size=32', '--initial-old-space-size=512'],
    globalSetup: 'test/support/setup.ts',
    maxWorkers: '100%',
    sequence: { sequencer: LongestFirst },
    // Generous, because it only has to catch a hang: no test asserts a speed.
    testTimeout: 300_000,
    projects: [
      ...(SEEDS.length > 1
        ? SEEDS.map((seed) => deep(`deep, seed ${seed}`, { NIWA_PROPERTY_SEED: seed }))
        : [deep('deep')]),
      {
        extends: true,
        test: {
          name: 'everyday',
          include: ['{apps,packages}/*/src/**/*.test.ts', 'test/**/*.test.ts'],
          exclude: [...DEEP, ...INSTALL, '**/node_modules/**'],
          isolate: false,
        },
      },
      { extends: true, test: { name: 'install', include: INSTALL } },
    ],
  },
});
