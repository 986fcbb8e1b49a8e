import { type Diagnostic, groupBy, NiwaError } from '@niwa/model';
import { upstream } from '@niwa/reconcile/engine';
import { auditAgeFiles, scanRepo } from '@niwa/secrets';
import { ConfigRepo } from '@niwa/write-back/git';
import { analyze } from '../analyzer.ts';
import type { App } from '../app.ts';
import { gapsInUse } from '../checking/gaps.ts';
import { describedHosts } from '../checking/hosts.ts';
import { asEachHost, asItStands, type Trial, trial } from '../checking/trial.ts';
import { unusedFiles, unusedModules } from '../checking/unused-files.ts';
import { unusedPins } from '../checking/unused-pins.ts';
import { messageOf, type Quoted, quote } from '../diagnostics.ts';
import type { CheckOptions } from '../library/options.ts';
import type { CheckedHost, CheckReport } from '../library/reports.ts';

export { ANALYZER } from '../analyzer.ts';

export interface Checked {
  readonly report: CheckReport;
  readonly failures: readonly Quoted[];
}

/** Asked for once the config has run, and so has said what is not secret. */
function credentials({ machine, scan }: App, trials: readonly Trial[]): Diagnostic[] {
  for (const { app } of trials) scan.exemptions.addAll(app.scan.exemptions);
  return scanRepo(machine, scan).slice(0, 100);
}

/** What several hosts have to say is said once, with their names unless it is true of all. */
function merged(
  trials: readonly Trial[],
  of: (trial: Trial) => readonly Diagnostic[],
): Diagnostic[] {
  const said = trials.flatMap((trial) => of(trial).map((each) => ({ each, host: trial.host })));
  return [...groupBy(said, ({ each }) => JSON.stringify(each)).values()].flatMap((same) => {
    const names = [...new Set(same.map(({ host }) => host))].map((host) => host?.name);
    const on = names.length < trials.length ? `on ${names.join(', ')}: ` : '';
    return same.slice(0, 1).map(({ each }) => ({ ...each, message: on + each.message }));
  });
}

function hostReport({ host, errors, resources }: Trial): CheckedHost[] {
  return host
    ? [{ ...host, errors: errors.map(messageOf), resources: resources?.length ?? null }]
    : [];
}

/** A mistake that stops the config from loading is thrown, unless each host's are asked for. */
export async function checkConfig(app: App, options: CheckOptions): Promise<Checked> {
  const { allHosts = false, locked = false } = options;
  const described = allHosts || locked ? describedHosts(app) : { hosts: [], errors: [] };
  const trials =
    allHosts && described.hosts.length > 0
      ? await asEachHost(app, described.hosts, locked)
      : [await (allHosts || locked ? trial(app, locked) : asItStands(app))];

  const mistakes = merged(trials, ({ errors }) => errors);
  const { damaged, risks } = await auditAgeFiles(app.machine);
  const leaks = credentials(app, trials);
  const loads = trials.every(({ resources }) => resources);
  const resources = trials.flatMap((each) => each.resources ?? []);
  const gaps = await gapsInUse(app.machine, loads ? resources : undefined);
  if (!allHosts && (!loads || leaks.length > 0))
    throw new NiwaError('config', ...mistakes, ...leaks, ...damaged, ...gaps);
  const typesChecked = loads && (await analyze(trials[0]?.app ?? app));

  const ignored = await new ConfigRepo(app.machine).leftBehind([
    ...new Set(resources.flatMap(({ winner }) => winner.source ?? [])),
    ...app.script.scripts(),
    'niwa.lock',
    'secrets',
  ]);
  const warnings = [
    ...merged(trials, (each) => each.app.script.warnings()),
    ...ignored.map((message) => ({ message })),
    // Only warnings, as CI checks a repo out without its submodules and its Git LFS content.
    ...gaps,
    ...risks,
  ];
  app.warn(warnings);

  const spare = locked ? await unusedPins(app, trials, allHosts ? [] : described.hosts) : [];
  const errors = [...mistakes, ...leaks, ...damaged, ...described.errors, ...spare];
  const distinct = [...new Map(resources.map((each) => [each.identity, each])).values()];
  // A kind that only another host defines has no upstream.
  const askable = distinct.filter(({ winner }) => app.kinds.find(winner.kind));
  const answers = options.upstream ? await upstream(app, askable) : undefined;
  const isGone = [...(answers?.values() ?? [])].some(({ status }) => status === 'gone');
  return {
    failures: quote(app.machine, errors),
    report: {
      ok: errors.length === 0 && !isGone,
      errors: errors.map(messageOf),
      hosts: allHosts ? trials.flatMap(hostReport) : undefined,
      resources: distinct.length,
      typesChecked,
      unused: loads ? [...unusedModules(trials), ...unusedFiles(app.machine, resources)] : [],
      upstream: answers && Object.fromEntries(answers),
      warnings: warnings.map(messageOf),
    },
  };
}
