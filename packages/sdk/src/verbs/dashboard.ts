import type { Problem } from '@niwa/model';
import { askingAhead } from '@niwa/probes-defaults/preferences';
import { readJournal, survey, transact } from '@niwa/reconcile/engine';
import { ConfigRepo, type RepoStanding } from '@niwa/write-back/git';
import type { App } from '../app.ts';
import { sealingProblems } from '../checking/secret-notes.ts';
import { masked } from '../masking.ts';
import { notificationHelp } from '../notify.ts';
import { type Overview, overviewOf } from '../overview.ts';
import { readUpstreamCache } from '../upstream-cache.ts';

export { HEADINGS, type Overview } from '../overview.ts';

export interface ManualStep {
  readonly identity: string;
  readonly remedy?: string;
  /** Notes that a person has done it. */
  tick(): Promise<unknown>;
}

export interface Dashboard {
  readonly report: Overview & {
    readonly lastApply: { id: number; steps: number; when: string | null } | null;
    readonly machine: string;
    /** Null outside git. */
    readonly repo: RepoStanding | null;
    readonly resources: number;
  };
  /** The config repo's folder, as a person writes it. */
  readonly config: string;
  readonly skipped: number;
  /** The watcher's last notification, while any of it still holds. macOS may not have shown it. */
  readonly notification?: { readonly when: string; readonly text: string; readonly help?: string };
  readonly steps: readonly ManualStep[];
  /** Why the repo's secrets would not come back after a wipe. */
  readonly warnings: readonly Problem[];
}

export function hasConfig(app: App): boolean {
  return app.script.exists();
}

export async function dashboard(app: App): Promise<Dashboard> {
  const { machine } = app;
  const { acknowledged, applies } = await readJournal(app);
  const [surveyed, repo = null] = await Promise.all([
    askingAhead(machine, acknowledged.keys(), () =>
      survey(app, app.script.config, { fresh: false }),
    ),
    new ConfigRepo(machine).standing(),
  ]);
  const { items } = surveyed;
  const last = applies.findLast(({ steps }) => steps.length > 0);
  const cache = readUpstreamCache(machine);
  return {
    report: {
      ...overviewOf(surveyed, cache),
      lastApply: last ? { id: last.id, steps: last.steps.length, when: last.when ?? null } : null,
      machine: await machine.facts.name(),
      repo,
      resources: items.length,
    },
    config: machine.abbreviate(machine.paths.config),
    skipped: items.filter(({ state }) => state === 'skipped').length,
    notification: cache.posted && { ...cache.posted, help: notificationHelp(machine) },
    warnings: await sealingProblems(app),
    steps: items
      .filter(({ state }) => state === 'manual')
      .map(({ identity, declared, problem }) => ({
        identity,
        remedy: masked(problem)?.remedy,
        tick: () =>
          transact(app, app.writer(), {}, async (transaction) =>
            transaction.acknowledge(identity, declared),
          ),
      })),
  };
}
