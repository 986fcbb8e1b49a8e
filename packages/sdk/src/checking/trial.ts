import { type Diagnostic, isMistake, type Resource } from '@niwa/model';
import { check, loadWhole } from '@niwa/reconcile/engine';
import type { App } from '../app.ts';
import type { HostFacts } from '../library/reports.ts';
import type { Host } from './hosts.ts';
import { unpinned } from './unpinned.ts';

/** What came of running the config as one machine. */
export interface Trial {
  readonly app: App;
  /** Absent for this machine itself. */
  readonly host?: HostFacts;
  /** What it declares as the machine stands. Absent if it does not load. */
  readonly resources?: readonly Resource[];
  /** With what it would declare on a new one. */
  readonly everything: readonly Resource[];
  readonly errors: readonly Diagnostic[];
  /** All that it asks to load is known to have been loaded. */
  readonly whole?: boolean;
}

/** Anything but a mistake in the config is thrown on. */
function failed(app: App, error: unknown): Trial {
  if (!isMistake(error)) throw error;
  return { app, everything: [], errors: error.diagnostics };
}

/** Runs the config just once, and fetches nothing. */
export function asItStands(app: App): Promise<Trial> {
  return check(app, app.script.config).then(
    (resources) => ({ app, resources, everything: resources, errors: [] }),
    (error) => failed(app, error),
  );
}

/** Runs the config, having fetched the shared modules that are pinned: a CI runner starts with none. */
export async function trial(app: App, locked: boolean): Promise<Trial> {
  try {
    // In an app of its own, so that this one warns of nothing that the fetching has put right.
    const scout = app.on(app.machine);
    const loaded = await loadWhole(scout, scout.script.config, app.writer());
    const resources = await check(app, app.script.config);
    const unfetched = loaded.unloaded
      .filter((item) => unpinned(app, [item]).length === 0)
      .map(({ identity, problem, winner: { location } }) => ({
        ...problem,
        message: `${identity} could not be checked: ${problem?.message}`,
        location,
      }));
    return {
      app,
      resources,
      everything: loaded.resources,
      errors: [
        ...unfetched,
        ...(locked ? unpinned(app, loaded.resources, ' on a machine that declares it') : []),
      ],
      whole: loaded.unloaded.length === 0,
    };
  } catch (error) {
    return failed(app, error);
  }
}

/** One after another, as two may have the same module to fetch. */
export async function asEachHost(
  app: App,
  hosts: readonly Host[],
  locked: boolean,
): Promise<Trial[]> {
  const trials: Trial[] = [];
  for (const { facts, machine } of hosts)
    trials.push({ ...(await trial(app.on(machine), locked)), host: facts });
  return trials;
}
