import { defineConfig } from 'vitest/config';

const SAFETY = 'test/{safety,contract}/*.test.ts';
const INSTALL = 'test/install/*.test.ts';

export default defineConfig({
  test: {
    execArgv: ['--single-threaded-gc', '--min-semi-space-size=32', '--initial-old-space-size=512'],
    globalSetup: 'test/support/setup.ts',
    maxWorkers: '100%',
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
