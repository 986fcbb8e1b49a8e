import { realProgram } from './scratch-machine.ts';

/**
 * Whether the tests that need these real programs can run. Without one they are left out, unless
 * NIWA_TEST_ALL_TOOLS is set, as `.ci/run` sets it: then their file fails.
 */
export function hasTools(...names: string[]): boolean {
  const missing = names.filter((name) => !realProgram(name));
  if (missing.length > 0 && process.env.NIWA_TEST_ALL_TOOLS)
    throw new Error(`these tests need ${missing.join(' and ')} on PATH`);
  return missing.length === 0;
}
