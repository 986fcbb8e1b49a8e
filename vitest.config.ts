import { defineConfig } from 'vitest/config';

const SAFETY = 'test/{safety,contract}/*.test.ts';
const INSTALL = 'test/install/*.test.ts';

export default defineConfig({
  test: {
    globalSetup: 'test/support/setup.ts',
    maxWorkers: '100%',
    // Generous, because it only has to catch a hang: no test asserts a speed.
    testTimeout: 120_000,
    projects: [
      // These put other ports in place of the real ones, so they share a process with no others.
      { extends: true, test: { name: 'safety', include: [SAFETY], isolate: false } },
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
