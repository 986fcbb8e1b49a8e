// Runs the niwa config in the working folder, with one more call for it: niwa.git("pull.rebase", "true").
import { spawnSync } from 'node:child_process';
import { type CustomKind, open, SdkError } from '@niwa/sdk';

/** Nothing, when the setting is not there. */
function gitConfig(...args: string[]): string | undefined {
  const { status, stdout, stderr } = spawnSync('git', ['config', '--local', ...args], {
    encoding: 'utf8',
  });
  if (status === 0) return stdout.replace(/\n$/, '');
  if (stderr === '') return undefined;
  throw new Error(stderr ?? 'git could not be run');
}

const git: CustomKind = {
  name: 'git',
  read: (key) => gitConfig('--get', '--', key),
  write: (key, value) =>
    value === undefined ? gitConfig('--unset', '--', key) : gitConfig('--', key, String(value)),
};

try {
  const niwa = await open({ config: '.', kinds: [git] });
  const [verb] = process.argv.slice(2);
  if (verb === 'apply') {
    for (const { outcome, identity } of (await niwa.apply()).items) console.log(outcome, identity);
  } else if (verb === 'pull') {
    for (const { outcome, identity } of (await niwa.pull({ all: true })).proposals)
      console.log(outcome, identity);
  } else if (verb === 'undo') {
    for (const { outcome } of (await niwa.undo()).steps) console.log(outcome);
  } else {
    for (const { state, identity } of (await niwa.plan()).items) console.log(state, identity);
  }
} catch (error) {
  if (!(error instanceof SdkError)) throw error;
  console.error(`${error.code}: ${error.message}`);
  process.exitCode = 1;
}
