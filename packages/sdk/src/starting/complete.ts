import { openRepo } from '@niwa/write-back';
import { gitRemedy } from '@niwa/write-back/git';
import type { App } from '../app.ts';

/** Gives a new config the types and the git repository that `init` would. Returns what is amiss. */
export async function completeConfig(app: App): Promise<string[]> {
  const { machine, script } = app;
  const { files, paths } = machine;
  await (await openRepo(app)).put(`${paths.data}/niwa/types/init.luau`, script.types());
  if (files.stat(`${paths.config}/.git`)) return [];
  const args = ['-C', paths.config, 'init', '-q', '-b', 'main'];
  const { failure } = await app.writer().run({ program: 'git', args, seconds: 30 });
  return failure
    ? [`The config is not a git repository yet: ${failure}. ${gitRemedy(machine) ?? ''}`.trim()]
    : [];
}
