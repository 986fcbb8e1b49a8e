// Keeps a git repository's own settings as listed here: `git-settings plan|apply|force|undo`.
import { spawnSync } from 'node:child_process';
import { createReconciler, type Provider } from '@niwa/reconcile';

const SETTINGS = { 'pull.rebase': 'true', 'merge.conflictStyle': 'zdiff3' };

function gitConfig(...args: string[]): string | undefined {
  const run = spawnSync('git', ['config', '--local', ...args], { encoding: 'utf8' });
  if (run.status === 0) return run.stdout.replace(/\n$/, '');
  if (run.status === 1 && run.stderr === '') return undefined;
  throw new Error(run.error?.message ?? run.stderr.trim());
}

const setting: Provider<string> = {
  kind: 'git',
  read: (key) => gitConfig('--get', key),
  write: (key, value) => (value === undefined ? gitConfig('--unset', key) : gitConfig(key, value)),
};

const reconciler = createReconciler({ state: '.git/settings', providers: [setting] });
const config = Object.entries(SETTINGS).map(([key, value]) => ({ kind: 'git', key, value }));
const verb = process.argv[2];

if (verb === 'apply' || verb === 'force' || verb === 'undo') {
  const { ok, outcomes } =
    verb === 'undo'
      ? await reconciler.undo()
      : await reconciler.apply(config, { force: verb === 'force' });
  for (const { status, identity, problem } of outcomes)
    console.log(status, identity, problem ?? '');
  process.exitCode = ok ? 0 : 1;
} else {
  const { converged, resources } = await reconciler.plan(config);
  for (const { state, identity, actual } of resources) console.log(state, identity, actual ?? '');
  process.exitCode = converged ? 0 : 2;
}
