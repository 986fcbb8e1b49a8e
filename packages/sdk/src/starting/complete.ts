import { gitCommand } from '@niwa/model';
import { gitNeedsTools } from '@niwa/probes-system/command-line-tools';
import { openRepo } from '@niwa/write-back';
import { gitRemedy } from '@niwa/write-back/git';
import type { App } from '../app.ts';
import { typesFolder } from './scan.ts';

/** Gives a new config the types and the git repository that `init` would. Returns what is amiss. */
export async function completeConfig(app: App): Promise<string[]> {
  const { machine, script } = app;
  const { files, paths } = machine;
  await (await openRepo(app)).put(`${typesFolder(app)}/init.luau`, script.types());
  if (files.stat(`${paths.config}/.git`)) return [];
  // Without them, to start git is to raise a dialog.
  if (await gitNeedsTools(machine))
    return ['The config is not a git repository yet, as git needs the Command Line Tools.'];
  const args = ['init', '-q', '-b', 'main'];
  const { failure } = await app.writer().run(gitCommand(args, { at: paths.config, seconds: 30 }));
  return failure
    ? [`The config is not a git repository yet: ${failure}. ${gitRemedy(machine) ?? ''}`.trim()]
    : [];
}
