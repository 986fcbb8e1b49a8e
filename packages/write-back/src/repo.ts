import type { Draft } from '@niwa/config-edit';
import { ensureFolder, replaceFile } from '@niwa/files';
import { parentOf } from '@niwa/model';
import { type Transacted, type Transaction, transact } from '@niwa/reconcile/engine';
import { landEdit } from './edits.ts';
import { ConfigRepo } from './git.ts';
import type { RunHooks, Workspace } from './workspace.ts';

/** The ways to change the config repo. */
export interface RepoWriter {
  /** Holds the apply lock while `work` makes its edits, which become one entry under `verb`. */
  transact<T>(
    verb: string,
    hooks: RunHooks,
    work: (transaction: Transaction) => Promise<T>,
  ): Promise<Transacted<T>>;
  /** Writes whole files, as one entry of their own. */
  write(verb: string, files: Draft['files']): Promise<void>;
  /** For what loses nothing, and so needs no undo: a new file, or an old one's new layout. */
  put(path: string, text: string): Promise<void>;
}

/** Every write to the repo starts here, so that none can happen in the middle of a merge. */
export async function openRepo(workspace: Workspace): Promise<RepoWriter> {
  const { machine } = workspace;
  await new ConfigRepo(machine).refuseMidMerge();
  const repo: RepoWriter = {
    transact: (verb, { signal, onProgress, onStart }, work) =>
      transact(workspace, workspace.writer(), { verb, signal, onProgress }, (transaction) => {
        onStart?.();
        return work(transaction);
      }),
    async write(verb, files) {
      await repo.transact(verb, {}, (transaction) => landEdit(workspace, transaction, { files }));
    },
    async put(path, text) {
      const { files } = workspace.writer();
      ensureFolder(machine.files, files, parentOf(path), 0o755);
      await replaceFile(files, path, text, machine.files.stat(path)?.mode ?? 0o644);
    },
  };
  return repo;
}
