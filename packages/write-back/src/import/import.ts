import path from 'node:path';
import { type EditedFile, editedFile, withCopies } from '@niwa/config-edit';
import { formatIdentity } from '@niwa/identity';
import { type Part, readSetup, type SetupType } from '@niwa/importers';
import type { Importer, Shelf } from '@niwa/kind/importing';
import { foldName, NiwaError, problemOf, type Resource } from '@niwa/model';
import { check, everything } from '@niwa/reconcile/engine';
import { openRepo } from '../repo.ts';
import { starterFiles } from '../starter.ts';
import type { Workspace } from '../workspace.ts';
import { moduleEdits } from './modules.ts';
import { isCarried, type Sifted, sift } from './sift.ts';

export { SETUP_TYPES } from '@niwa/importers';
export type { SetupType, Sifted };

export interface ImportRequest {
  readonly paths: readonly string[];
  /** What each path is, when a person has said. */
  readonly from?: SetupType;
  readonly dryRun: boolean;
}

export interface Imported {
  readonly parts: readonly Omit<Part, 'findings'>[];
  readonly findings: readonly Sifted[];
  /** Those that became new lines. */
  readonly carried: readonly Sifted[];
  readonly files: readonly EditedFile[];
  readonly existing: readonly Resource[];
  /** What the config would declare on this machine with those files, as `check` counts it. */
  readonly declared: readonly Resource[];
}

function shelfOf({ scan, repoFiles }: Workspace, existing: readonly Resource[]): Shelf {
  const sources = new Set(existing.flatMap(({ winner }) => winner.source ?? []));
  const taken = new Set<string>();
  return {
    sourceFor: (target) => repoFiles.freeSource(target, sources, taken),
    take: (source) => taken.add(foldName(source)),
    objection(content, target) {
      const { source } = repoFiles.freeSource(target, sources, taken);
      const [found] = scan.suspicions({ file: source, content, called: 'it' });
      return found && `${found.message}. ${found.remedy}`;
    },
  };
}

/** Once each, however many lines declare it. */
export function identitiesOf({ kinds }: Workspace, findings: readonly Sifted[]): string[] {
  const all = findings.flatMap(({ declarations = [] }) => declarations);
  return [...new Set(all.map(({ kind, key }) => kinds.normalise(formatIdentity(kind, key))))];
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
    ...identitiesOf(
      workspace,
      carried.filter(({ when = true }) => when === true),
    ),
  ].find((identity) => !declared.has(identity));
  if (lost) throw fault(`the config would not declare ${lost}`);
}

/** What a new config has besides its Luau, as after `init`. */
function surroundings({ machine }: Workspace): EditedFile[] {
  const { files, paths, abbreviate } = machine;
  return [...starterFiles([], '', abbreviate(`${paths.data}/niwa/types`))]
    .filter(([file]) => !file.endsWith('.luau') && !files.stat(`${paths.config}/${file}`))
    .map(([file, text]) => editedFile(machine, file, text));
}

async function readAll(
  workspace: Workspace,
  shelf: Shelf,
  { paths, from }: ImportRequest,
): Promise<Part[]> {
  const loaded = await Promise.all(
    [...workspace.definitions.values()].flatMap((kind) => kind.imports?.() ?? []),
  );
  const importers = (): Importer[] => loaded.map((module) => module.default());
  const parts: Part[] = [];
  for (const each of paths)
    parts.push(
      ...(await readSetup(
        { machine: workspace.machine, shelf, importers },
        path.resolve(each),
        from,
      )),
    );
  return parts;
}

/** Turns other tools' setups into modules. Nothing in them is run, and with nothing to carry, nothing is written. */
export async function importSetups(
  workspace: Workspace,
  request: ImportRequest,
): Promise<Imported> {
  const existing = workspace.script.exists()
    ? await everything(workspace, workspace.script.config)
    : [];
  const parts = await readAll(workspace, shelfOf(workspace, existing), request);
  const findings = await sift(
    workspace,
    parts.flatMap((part) => part.findings),
    existing,
  );
  const carried = findings.filter(isCarried);
  const nothing = { parts, findings, carried, files: [], existing, declared: [] };
  if (carried.length === 0 && !findings.some(({ known }) => known)) return nothing;

  const files = [
    ...carried.flatMap(({ copies = [] }) => copies),
    ...(await moduleEdits(workspace, findings)),
    ...(workspace.script.exists() ? [] : surroundings(workspace)),
  ];
  if (files.length === 0) return nothing;
  await prove(workspace, files, existing, carried);
  const declared = await workspace.evaluate(withCopies(workspace.machine, files), check);
  if (!request.dryRun) await (await openRepo(workspace)).write('import', files);
  return { parts, findings, carried, files, existing, declared };
}
