import { below, type Diagnostic, type Machine, NiwaError, type Resource } from '@niwa/model';
import { check, upstream } from '@niwa/reconcile/engine';
import { scanRepo } from '@niwa/secrets';
import { ANALYZER, analyze } from '../analyzer.ts';
import { type App, createApp } from '../app.ts';
import { EXIT, type ExitCode, type GlobalFlags } from '../flags.ts';
import { ConfigRepo } from '../git.ts';
import type { Terminal } from '../ui/terminal.ts';
import { count, type Line, tone } from '../ui/text.ts';
import { diagnosticJson, diagnosticLines } from '../views/diagnostic.ts';
import { upstreamLines } from '../views/upstream.ts';
import { watchOnce } from './watch.ts';

/** What lies in `files/` that no declaration draws on. A wholly unused folder is named once. */
function unusedFiles({ files, paths }: Machine, resources: readonly Resource[]): string[] {
  const sources = [
    ...new Set(
      resources.flatMap(({ declarations }) => declarations.flatMap((d) => d.source ?? [])),
    ),
  ];
  const unusedIn = (folder: string): string[] =>
    files.list(`${paths.config}/${folder}`).flatMap(({ name }) => {
      const path = `${folder}/${name}`;
      if (name === '.DS_Store' || name === '.gitkeep' || sources.includes(path)) return [];
      return sources.some((source) => below(path, source) !== undefined) ? unusedIn(path) : [path];
    });
  return sources.includes('files') ? [] : unusedIn('files');
}

export interface CheckFlags extends GlobalFlags {
  readonly upstream?: boolean;
  readonly notify?: boolean;
}

export async function run(flags: CheckFlags, terminal: Terminal): Promise<ExitCode> {
  const app = createApp(flags, terminal, { compileAll: true, unattended: flags.notify });
  return flags.notify ? watchOnce(app, () => checkConfig(app, flags)) : checkConfig(app, flags);
}

async function checkConfig(app: App, flags: CheckFlags): Promise<ExitCode> {
  const { terminal } = app;
  // Asked for once the config has run, and so has said what is not secret.
  const scan = (): Diagnostic[] =>
    scanRepo(app.machine)
      .filter(({ location }) => !app.secrets.exemptions.covers(location.file))
      .slice(0, 100);
  const resources = await check(app, app.script.config).catch((error) => {
    const isMistake = error instanceof NiwaError && error.code === 'config';
    throw isMistake ? new NiwaError('config', ...error.diagnostics, ...scan()) : error;
  });
  const credentials = scan();
  if (credentials.length > 0) throw new NiwaError('config', ...credentials);
  const typesChecked = await analyze(app);
  const sources = resources.flatMap(({ winner }) => winner.source ?? []);
  const ignored = await new ConfigRepo(app.machine).leftBehind([
    ...sources,
    ...app.script.scripts(),
  ]);
  const warnings = [...app.script.warnings(), ...ignored.map((message) => ({ message }))];
  const unused = [...app.script.unusedModules(), ...unusedFiles(app.machine, resources)];

  terminal.warn(diagnosticLines(warnings, 'warning', app.machine));
  const answers = flags.upstream ? await upstream(app, resources) : undefined;
  const ok = ![...(answers?.values() ?? [])].some(({ status }) => status === 'gone');
  if (flags.json) {
    const report = {
      ok,
      resources: resources.length,
      typesChecked,
      unused,
      upstream: answers && Object.fromEntries(answers),
    };
    terminal.json({ ...report, warnings: warnings.map(diagnosticJson) });
    return ok ? EXIT.ok : EXIT.failed;
  }
  const notes = [
    ...unused.map((path) => `${path} is not used on this machine.`),
    ...(typesChecked ? [] : [`Types were not checked: ${ANALYZER} is not on PATH.`]),
  ];
  terminal.print([
    [tone('good', 'The config is sound'), `: ${count(resources.length, 'resource')}.`],
    ...notes.map((note): Line => [tone('quiet', note)]),
    ...(answers ? ['', ...upstreamLines(answers, terminal.decorated)] : []),
  ]);
  return ok ? EXIT.ok : EXIT.failed;
}
