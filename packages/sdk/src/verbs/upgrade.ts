import { type Diagnostic, groupBy } from '@niwa/model';
import * as engine from '@niwa/reconcile/engine';
import type { RunHooks } from '@niwa/write-back';
import type { App } from '../app.ts';
import { messageOf, needsConsent, type Quoted, quote } from '../diagnostics.ts';
import type { UpgradeItem, UpgradeReport } from '../library/reports.ts';
import { masked } from '../masking.ts';
import { readUpstreamCache, writeUpstreamCache } from '../upstream-cache.ts';

export interface UpgradeRequest extends RunHooks {
  /** Only these. With none, all that is declared. */
  readonly names?: readonly string[];
  readonly dryRun?: boolean;
  readonly yes?: boolean;
  /** With `false`, what needs an administrator is left out. */
  readonly privileged?: boolean;
  /** What is about to happen. It comes first, with or without a `yes`. */
  readonly onPreview?: (items: readonly UpgradeItem[]) => void;
  /** Asks a person, when there is no `yes`. Throw to call the run off. */
  readonly confirm?: (packages: number) => Promise<void>;
  /** sudo is about to be asked for the rights to these. */
  readonly onPrivileged?: (work: readonly { readonly identity: string }[]) => void;
  readonly onCount?: (packages: number) => void;
}

export interface Finished {
  readonly report: UpgradeReport;
  readonly failures: readonly Quoted[];
}

function itemOf({ kinds }: App, standing: engine.Standing): UpgradeItem {
  const { identity, kind, title, status, from, to, beside = false, note, problem } = standing;
  const wayBack = kinds.get(kind).upgrade?.wayBack;
  return {
    beside,
    detail: masked(problem)?.message ?? note ?? null,
    from: from ?? null,
    identity,
    irreversible: typeof wayBack === 'string' ? wayBack : null,
    outcome: status,
    title,
    to: to ?? null,
  };
}

/** A tool that cannot be asked fails all of its packages in the same words, which are said once. */
function failuresOf(standings: readonly engine.Standing[]): Diagnostic[] {
  const groups = groupBy(standings, ({ problem }) => JSON.stringify(problem));
  return [...groups.values()].flatMap(([first, ...rest]) => {
    if (!first?.problem) return [];
    const more = rest.length > 0 ? ` and ${rest.length} more` : '';
    return { ...first.problem, message: `${first.identity}${more}: ${first.problem.message}` };
  });
}

/** The dashboard goes by the watcher's last answers, which would stand for up to a week. */
async function forgetOutdated(app: App, standings: readonly engine.Standing[]): Promise<void> {
  const cache = readUpstreamCache(app.machine);
  const settled = standings.filter(({ status }) => status === 'upgraded' || status === 'current');
  const outdated = cache.outdated.filter((each) => !settled.some((s) => s.identity === each));
  // It is only a cache, and the upgrade's report matters more.
  if (outdated.length < cache.outdated.length)
    await writeUpstreamCache(app, { ...cache, outdated }).catch(() => {});
}

function carryOut(
  app: App,
  offers: engine.Offers,
  request: UpgradeRequest,
): Promise<engine.Upgraded> {
  const { yes, confirm, signal, onProgress } = request;
  const writer = app.writer();
  const asked = offers.standings.filter(engine.isAsked);
  return engine.upgrade(app, writer, offers, {
    signal,
    onProgress,
    async review() {
      request.onPreview?.(offers.standings.map((each) => itemOf(app, each)));
      if (!yes) {
        if (!confirm) throw needsConsent('upgrade');
        await confirm(offers.standings.filter(({ status }) => status === 'outdated').length);
      }
      const privileged = asked.filter((each) => each.privileged);
      if (privileged.length > 0) {
        request.onPrivileged?.(privileged);
        await writer.elevate();
      }
      request.onCount?.(asked.length);
      request.onStart?.();
    },
  });
}

export async function upgrade(app: App, request: UpgradeRequest): Promise<Finished> {
  const { names, privileged, dryRun = false, signal, onProgress } = request;
  const offers = await engine.offers(app, app.script.config, { names, privileged, onProgress });
  const run: engine.Upgraded = dryRun
    ? { standings: offers.standings, notes: [], errors: [] }
    : await carryOut(app, offers, request);
  if (!dryRun) await forgetOutdated(app, run.standings);

  const failures = quote(app.machine, [
    ...failuresOf(run.standings),
    ...offers.problems,
    ...run.errors,
  ]);
  const interrupted = signal?.aborted ?? false;
  const report = {
    dryRun,
    entry: run.entry ?? null,
    errors: failures.map(messageOf),
    interrupted,
    items: run.standings.map((each) => itemOf(app, each)),
    notes: run.notes,
    ok: failures.length === 0 && !interrupted,
  };
  return { report, failures };
}
