import path from 'node:path';
import { type EditedFile, withCopies } from '@niwa/config-edit';
import { formatIdentity } from '@niwa/identity';
import { readSetup, type Shelf } from '@niwa/importers';
import { foldName, NiwaError, problemOf, type Resource } from '@niwa/model';
import { freeSource } from '@niwa/probes-fs';
import { everything } from '@niwa/reconcile/engine';
import { scanFile } from '@niwa/secrets';
import { type App, createApp } from '../app.ts';
import { EXIT, type ExitCode, type GlobalFlags } from '../flags.ts';
import { moduleEdits } from '../importing/modules.ts';
import { isCarried, type Sifted, sift } from '../importing/sift.ts';
import { writeToRepo } from '../pulling/edits.ts';
import type { Terminal } from '../ui/terminal.ts';
import { importJson, importLines } from '../views/import.ts';

export interface ImportFlags extends GlobalFlags {
  readonly paths: readonly string[];
  readonly dryRun?: boolean;
}

function shelfOf({ machine, secrets }: App, existing: readonly Resource[]): Shelf {
  const sources = [...new Set(existing.flatMap(({ winner }) => winner.source ?? []))];
  const taken = new Set<string>();
  return {
    sourceFor: (target) => freeSource(machine, target, sources, taken),
    take: (source) => taken.add(foldName(source)),
    objection(file, target) {
      const { source } = freeSource(machine, target, sources, taken);
      const [found] = secrets.exemptions.covers(source)
        ? []
        : scanFile(machine, file, 'it', source);
      return found && `${found.message}. ${found.remedy}`;
    },
  };
}

/** The config must load with the new files, and declare what it did and what was carried. */
async function prove(
  app: App,
  files: readonly EditedFile[],
  existing: readonly Resource[],
  carried: readonly Sifted[],
): Promise<void> {
  const fault = (why: string): NiwaError =>
    new NiwaError('config', {
      message: `nothing was imported: ${why}`,
      remedy: 'Import into a new config with --config, and move the modules over.',
    });
  const after = await app.evaluate(withCopies(app.machine, files), everything).catch((error) => {
    throw error instanceof NiwaError
      ? fault(`the config would not load: ${problemOf(error).message}`)
      : error;
  });
  const declared = new Set(after.map(({ identity }) => identity));
  const lost = [
    ...existing.map(({ identity }) => identity),
    ...carried.flatMap(({ declarations = [] }) =>
      declarations.map(({ kind, key }) => app.kinds.normalise(formatIdentity(kind, key))),
    ),
  ].find((identity) => !declared.has(identity));
  if (lost) throw fault(`the config would not declare ${lost}`);
}

export async function run(flags: ImportFlags, terminal: Terminal): Promise<ExitCode> {
  const app = createApp(flags, terminal);
  const existing = app.script.exists() ? await everything(app, app.script.config) : [];
  const shelf = shelfOf(app, existing);
  const found = flags.paths.flatMap((each) => readSetup(app.machine, path.resolve(each), shelf));
  const findings = await sift(app, found, existing);

  const carried = findings.filter(isCarried);
  const files = [
    ...carried.flatMap(({ copies = [] }) => copies),
    ...(await moduleEdits(app, findings)),
  ];
  if (files.length > 0) {
    await prove(app, files, existing, carried);
    if (!flags.dryRun) await writeToRepo(app, files, 'import');
  }

  const report = { findings, carried, files, dryRun: flags.dryRun ?? false };
  if (flags.json) terminal.json(importJson(report));
  else terminal.print(importLines(app, report));
  return EXIT.ok;
}
