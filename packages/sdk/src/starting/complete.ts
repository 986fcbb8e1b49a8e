import { openRepo } from '@niwa/write-back';
import type { App } from '../app.ts';
import { startRepository } from './repository.ts';
import { typesFolder } from './scan.ts';

/** Gives a new config the types and the git repository that `init` would. Returns what is amiss. */
export async function completeConfig(app: App): Promise<string[]> {
  const { machine, script } = app;
  await (await openRepo(app)).put(`${typesFolder(app)}/init.luau`, script.types());
  return startRepository(machine, app.writer());
}
