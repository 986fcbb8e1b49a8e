import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

const SAFETY = 'test/{safety,contract}/*.test.ts';
const INSTALL = 'test/install/*.test.ts';

export default defineConfig({
  test: {
    globalSetup: 'test/support/setup.ts',
    // Many tests wait for a program or a clock.
    maxWorkers: availableParallelism() + 1,
    // Generous, because it only has to catch a hang: no test asserts a speed.
    testTimeout: 300_000,
    projects: [
      // These put other ports in place of the real ones, so they share a process with no others.
      // Projects run in the order of their names, and these are the longest.
      { extends: true, test: { name: 'in-process', include: [SAFETY], isolate: false } },
      { extends: true, test: { name: 'install', include: [INSTALL] } },
      {
        extends: true,
        test: {
          name: 'niwa',
          include: ['{apps,packages}/*/src/**/*.test.ts', 'test/**/*.test.ts'],
          exclude: [SAFETY, INSTALL, '**/node_modules/**'],
          isolate: false,
        },
      },
    ],
  },
});
