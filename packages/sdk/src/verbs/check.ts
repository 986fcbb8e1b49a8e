import {
  below,
  type Diagnostic,
  type Identity,
  type Machine,
  NiwaError,
  type Resource,
  type Upstream,
} from '@niwa/model';
import { check, upstream } from '@niwa/reconcile/engine';
import { scanRepo } from '@niwa/secrets';
import { ConfigRepo } from '@niwa/write-back/git';
import { analyze } from '../analyzer.ts';
import type { App } from '../app.ts';
import { messageOf } from '../diagnostics.ts';
import type { Message } from '../library/reports.ts';

export { ANALYZER } from '../analyzer.ts';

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

export interface CheckReport {
  /** Nothing is gone upstream. A mistake in the config is thrown. */
  readonly ok: boolean;
  readonly resources: number;
  readonly typesChecked: boolean;
  readonly unused: readonly string[];
  readonly upstream?: Readonly<Record<Identity, Upstream>>;
  readonly warnings: readonly Message[];
}

export async function checkConfig(app: App, asksUpstream: boolean): Promise<CheckReport> {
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

  app.warn(warnings);
  const answers = asksUpstream ? await upstream(app, resources) : undefined;
  const ok = ![...(answers?.values() ?? [])].some(({ status }) => status === 'gone');
  return {
    ok,
    resources: resources.length,
    typesChecked,
    unused,
    upstream: answers && Object.fromEntries(answers),
    warnings: warnings.map(messageOf),
  };
}
