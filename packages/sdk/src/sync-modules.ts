// The code of shared modules that a sync brings in, of which the commits hold only a pin.
import { filesBelow } from '@niwa/files';
import { lockOf, pinOf } from '@niwa/kind';
import { isMistake, type Machine, NiwaError, type PlanItem, type Resource } from '@niwa/model';
import { everything, loadWhole } from '@niwa/reconcile/engine';
import { type FolderChange, folderChanges } from '@niwa/write-back/sync';
import type { App } from './app.ts';

/** The cache folder of each shared module that is declared and pinned, by the module's name. */
function pinnedFolders(
  app: App,
  machine: Machine,
  resources: readonly Resource[],
): Map<string, string> {
  return new Map(
    resources.flatMap(({ winner: { kind, key } }) => {
      const pin = app.kinds.find(kind)?.write.fetch && pinOf(lockOf(machine).use, key);
      return pin ? [[key, `${machine.paths.modules}/${pin.sha256}`]] : [];
    }),
  );
}

/** Fetches the modules of the `incoming` config, runs none of their commands, and says what is new in them. */
export async function changesInModules(app: App, incoming: Machine): Promise<FolderChange[]> {
  const { machine } = app;
  let unloaded: readonly PlanItem[] = [];
  const next = await app.evaluate({ ...incoming, unattended: true }, async (context, config) => {
    const loaded = await loadWhole(context, config, app.writer());
    unloaded = loaded.unloaded;
    return [...loaded.resources];
  });
  const after = pinnedFolders(app, incoming, next);
  if (after.size === 0) return [];
  const present = await app
    .evaluate({ ...machine, unattended: true }, everything)
    .catch((error) => {
      if (!isMistake(error)) throw error;
      return [];
    });
  const before = pinnedFolders(app, machine, present);

  return [...after].flatMap(([name, folder]) => {
    const old = before.get(name);
    if (old === folder) return [];
    const { problem } = unloaded.find(({ winner }) => winner.key === name) ?? {};
    if (problem) {
      throw new NiwaError('machine', {
        ...problem,
        message: `the incoming code of ${name} cannot be shown: ${problem.message}`,
        remedy: 'Run `niwa sync` again once it can be fetched. `git pull` takes its pin unseen.',
      });
    }
    const names = [folder, old].flatMap((each) => (each ? filesBelow(machine.files, each) : []));
    return folderChanges(machine.files, old, folder, names).map((change) => ({
      ...change,
      file: `${name}/${change.file}`,
    }));
  });
}
