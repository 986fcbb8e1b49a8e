import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{apps,packages}/*/src/**/*.test.ts', 'test/**/*.test.ts'],
    globalSetup: 'test/support/setup.ts',
    maxWorkers: '100%',
    // Generous, because it only has to catch a hang: no test asserts a speed.
    testTimeout: 120_000,
  },
});
