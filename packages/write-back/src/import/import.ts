import path from 'node:path';
import { type EditedFile, withCopies } from '@niwa/config-edit';
import { formatIdentity } from '@niwa/identity';
import { readSetup } from '@niwa/importers';
import type { Shelf } from '@niwa/kind/importing';
import { foldName, NiwaError, problemOf, type Resource } from '@niwa/model';
import { everything } from '@niwa/reconcile/engine';
import { scanFile } from '@niwa/secrets';
import { openRepo } from '../repo.ts';
import type { Workspace } from '../workspace.ts';
import { moduleEdits } from './modules.ts';
import { isCarried, type Sifted, sift } from './sift.ts';

export type { Sifted };

export interface Imported {
  readonly findings: readonly Sifted[];
  /** Those that became new lines. */
  readonly carried: readonly Sifted[];
  readonly files: readonly EditedFile[];
}

function shelfOf({ machine, secrets, repoFiles }: Workspace, existing: readonly Resource[]): Shelf {
  const sources = [...new Set(existing.flatMap(({ winner }) => winner.source ?? []))];
  const taken = new Set<string>();
  return {
    sourceFor: (target) => repoFiles.freeSource(target, sources, taken),
    take: (source) => taken.add(foldName(source)),
    objection(file, target) {
      const { source } = repoFiles.freeSource(target, sources, taken);
      const [found] = secrets.exemptions.covers(source)
        ? []
        : scanFile(machine, file, 'it', source);
      return found && `${found.message}. ${found.remedy}`;
    },
  };
}

/** The config must load with the new files, and declare what it did and what was carried. */
async function prove(
  workspace: Workspace,
  files: readonly EditedFile[],
  existing: readonly Resource[],
  carried: readonly Sifted[],
): Promise<void> {
  const fault = (why: string): NiwaError =>
    new NiwaError('config', {
      message: `nothing was imported: ${why}`,
      remedy: 'Import into a new config with --config, and move the modules over.',
    });
  const after = await workspace
    .evaluate(withCopies(workspace.machine, files), everything)
    .catch((error) => {
      throw error instanceof NiwaError
        ? fault(`the config would not load: ${problemOf(error).message}`)
        : error;
    });
  const declared = new Set(after.map(({ identity }) => identity));
  const lost = [
    ...existing.map(({ identity }) => identity),
    ...carried.flatMap(({ declarations = [], when = true }) =>
      (when === true ? declarations : []).map(({ kind, key }) =>
        workspace.kinds.normalise(formatIdentity(kind, key)),
      ),
    ),
  ].find((identity) => !declared.has(identity));
  if (lost) throw fault(`the config would not declare ${lost}`);
}

/** Turns Brewfiles, scripts and dotfile trees into modules. Nothing in them is run. */
export async function importSetups(
  workspace: Workspace,
  paths: readonly string[],
  dryRun: boolean,
): Promise<Imported> {
  const existing = workspace.script.exists()
    ? await everything(workspace, workspace.script.config)
    : [];
  const shelf = shelfOf(workspace, existing);
  const loaded = await Promise.all(
    [...workspace.definitions.values()].flatMap((kind) => kind.imports?.() ?? []),
  );
  const found = paths.flatMap((each) =>
    readSetup(
      workspace.machine,
      path.resolve(each),
      shelf,
      loaded.map((module) => module.default()),
    ),
  );
  const findings = await sift(workspace, found, existing);

  const carried = findings.filter(isCarried);
  const files = [
    ...carried.flatMap(({ copies = [] }) => copies),
    ...(await moduleEdits(workspace, findings)),
  ];
  if (files.length > 0) {
    await prove(workspace, files, existing, carried);
    if (!dryRun) await (await openRepo(workspace)).write('import', files);
  }
  return { findings, carried, files };
}
