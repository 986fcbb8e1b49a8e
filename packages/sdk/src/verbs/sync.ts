import { noteSynced } from '@niwa/journal';
import {
  type Diagnostic,
  type Identity,
  type Machine,
  NiwaError,
  type PlanItem,
  type Problem,
} from '@niwa/model';
import { survey, transact } from '@niwa/reconcile/engine';
import { ConfigRepo } from '@niwa/write-back/git';
import * as repo from '@niwa/write-back/sync';
import type { App } from '../app.ts';
import { secretNotes } from '../checking/secret-notes.ts';
import { diagnosticsOf, messageOf, type Quoted, quote, usageError } from '../diagnostics.ts';
import type { SyncOptions } from '../library/options.ts';
import type { SyncReport } from '../library/reports.ts';
import { overviewOf } from '../overview.ts';
import { changesInModules } from '../sync-modules.ts';
import { changedFiles, isEventful, reviewOf, type SyncReview } from '../sync-review.ts';
import { readUpstreamCache } from '../upstream-cache.ts';
import { type ApplyRequest, apply } from './apply.ts';

export type { IncomingFile, SyncReview } from '../sync-review.ts';

/** How often it starts over, for another machine's push or for an edit. */
const MOST_ROUNDS = 4;

const AS_IT_WAS = 'The repo is as it was.';

export interface SyncRequest {
  /** Comes before the repo changes and before any incoming command runs. Throw to call it off. */
  readonly review: (review: SyncReview) => Promise<void>;
  readonly apply: Omit<ApplyRequest, 'force' | 'only' | 'dirty' | 'signal'>;
  /** Somebody is at the terminal, whom git may ask for a password. */
  readonly attended?: boolean;
  readonly signal?: AbortSignal;
  /** Hears what git is about to be waited for, and nothing once that is over. */
  readonly onWait?: (doing: string | undefined) => void;
  /** Hears the report's `errors`, with the config's lines. */
  readonly onErrors?: (errors: readonly Quoted[]) => void;
}

/** An app keeps what it has read, and a sync changes the config under it. */
type Open = () => Promise<App>;

/** The review of a caller who is asked only about what comes in. */
export function acceptedBy(accept: SyncOptions['accept']): SyncRequest['review'] {
  return async ({ incoming: { commits, files } }) => {
    if (!accept || files.length === 0) return;
    if ((await accept({ commits, files: changedFiles(files) })) !== true)
      throw usageError('the incoming changes were not accepted');
  };
}

class Sync {
  report: SyncReport;
  /** The repo or the machine is no longer as it was. */
  changed = false;
  /** What could not be read here. That fails the sync, but keeps nothing from the other machines. */
  readonly unknown = new Map<Identity, Diagnostic>();
  readonly #open: Open;
  readonly #git: repo.Git;
  readonly #upstream: repo.Upstream;
  readonly #request: SyncRequest;

  constructor(open: Open, git: repo.Git, upstream: repo.Upstream, request: SyncRequest) {
    this.#open = open;
    this.#git = git;
    this.#upstream = upstream;
    this.#request = request;
    this.report = {
      applied: null,
      committed: null,
      errors: [],
      incoming: { commits: [], files: [] },
      interrupted: false,
      notes: [],
      ok: false,
      pending: null,
      pushed: [],
      unpulled: null,
      upstream: upstream.name,
    };
  }

  async run(branch: string): Promise<void> {
    const [git, { remote, name, followed }] = [this.#git, this.#upstream];
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const theirs = await this.#waiting(`fetching from ${remote}`, () =>
        repo.fetchFrom(git, this.#upstream),
      );
      const taken = await this.#takeIn(branch, theirs, round > 0);
      if (!taken) continue;
      if (taken.applies && !(await this.#apply())) return;
      if (!(await this.#push(branch, theirs, taken.loaded))) continue;
      if (!followed)
        await git.change(`follow ${name}`, ['branch', `--set-upstream-to=refs/remotes/${name}`]);
      return this.#lookOver();
    }
    throw new NiwaError('busy', {
      message: `${name} or the config changed under each of ${MOST_ROUNDS} tries`,
      remedy: 'Run `niwa sync` again.',
    });
  }

  #tell(news: Partial<SyncReport>): void {
    this.report = { ...this.report, ...news };
  }

  #note(notes: readonly string[]): void {
    this.#tell({ notes: [...new Set([...this.report.notes, ...notes])] });
  }

  #stopIfAsked(): void {
    if (this.#request.signal?.aborted) throw usageError('the sync was interrupted');
  }

  #waiting<T>(doing: string, work: () => Promise<T>): Promise<T> {
    this.#stopIfAsked();
    this.#request.onWait?.(doing);
    return work().finally(() => this.#request.onWait?.(undefined));
  }

  async #refuseOtherBranch(branch: string): Promise<string | undefined> {
    const now = await repo.statusOf(this.#git);
    if (now.branch === branch) return now.head;
    throw usageError(`the repo was switched from ${branch} to ${now.branch} during the sync`);
  }

  readonly #load = async (machine: Machine): Promise<repo.Loaded> => {
    const app = await this.#open();
    const resources = await app.evaluate({ ...machine, unattended: true });
    await app.secrets.learnNamed();
    return { resources, gate: app.scan };
  };

  /** Commits and rebases, under the apply lock. Nothing when the repo was edited meanwhile. */
  async #takeIn(
    branch: string,
    theirs: string | undefined,
    again: boolean,
  ): Promise<{ applies: boolean; loaded: repo.Loaded } | undefined> {
    const [app, git] = [await this.#open(), this.#git];
    const { value, notes } = await transact(app, git.writer, {}, async ({ acknowledged }) => {
      await this.#refuseOtherBranch(branch);
      const prepared = await repo.prepare(git, this.#upstream, theirs, {
        load: this.#load,
        fetchModules: async (incoming) => changesInModules(await this.#open(), incoming),
      });
      const upstream = this.#upstream.name;
      const review = {
        ...(await reviewOf(app, git, prepared, theirs, acknowledged.keys())),
        upstream,
        again,
      };
      if (review.applies) await repo.refuseNoIdentity(git);
      if (isEventful(review)) await this.#request.review(review);
      this.#stopIfAsked();
      if (!(await repo.isStillAsFound(git, prepared))) return undefined;

      const { commits, files } = this.report.incoming;
      const incoming = {
        commits: [...commits, ...review.incoming.commits],
        files: [...files, ...changedFiles(review.incoming.files)],
      };
      await repo.land(git, prepared, (step, notes = []) => {
        this.changed = true;
        this.#note(notes);
        this.#tell(step === 'committed' ? { committed: review.commit?.subject } : { incoming });
      });
      const last = (prepared.ours ?? '').slice(0, 7);
      this.#note(
        review.stranded.map(
          ({ identity, file }) =>
            `${identity} now leads nowhere. Commit ${last} still has ${file}.`,
        ),
      );
      this.#note(
        prepared.found.entries
          .filter(({ submodule, unstaged }) => submodule && unstaged)
          .map(({ file }) => `The submodule ${file} differs from its commit. That is left to you.`),
      );
      return { applies: review.applies, loaded: prepared.loaded };
    });
    this.#note(notes);
    return value;
  }

  #noteUnknown({ identity, winner }: PlanItem, problem: Problem | undefined): void {
    const message = `${identity} is unknown: ${problem?.message}`;
    this.unknown.set(identity, { message, remedy: problem?.remedy, location: winner.location });
  }

  /** Whether to go on. Only a machine that is all as declared is stamped. */
  async #apply(): Promise<boolean> {
    const app = await this.#open();
    const { signal, apply: request } = this.#request;
    // All that can be committed has been. What is left is a submodule's, or was saved just now.
    const { report, warnings, unknown, ranThrough } = await apply(app, {
      ...request,
      signal,
      dirty: true,
      verb: 'sync',
    });
    this.changed = true;
    app.warn(warnings);
    // A later round that finds nothing to do must not hide what an earlier one did.
    const isNews = !report.ok || report.entry !== null || !this.report.applied;
    if (isNews) this.#tell({ applied: report });
    if (report.ok) {
      await repo.commitStamps(this.#git, await app.machine.facts.name());
      await noteSynced(app.machine, this.#git.writer);
    }
    for (const { item, problem } of unknown) this.#noteUnknown(item, problem);
    return ranThrough;
  }

  async #push(branch: string, theirs: string | undefined, loaded: repo.Loaded): Promise<boolean> {
    const git = this.#git;
    const head = await this.#refuseOtherBranch(branch);
    if (!head || head === theirs) return true;
    await repo.refuseOutgoingCredentials(git, theirs, head, loaded.gate);
    const pushed = await repo.commitsBetween(git, theirs, head);
    const isTaken = await this.#waiting(`pushing to ${this.#upstream.remote}`, () =>
      repo.pushTo(git, this.#upstream, head),
    );
    if (!isTaken) return false;
    this.changed = true;
    this.#tell({ pushed });
    return true;
  }

  async #lookOver(): Promise<void> {
    const app = await this.#open();
    const surveyed = await survey(app, app.script.config, { fresh: false });
    const found = overviewOf(surveyed, readUpstreamCache(app.machine));
    for (const problem of surveyed.problems) this.unknown.set(problem.identity, problem);
    this.#note(await secretNotes(app));
    this.#tell({
      ok: this.unknown.size === 0,
      pending: [...found.pending, ...found.unknown],
      unpulled: [...found.drift, ...found.missing, ...found.unmanaged, ...found.orphans],
    });
  }
}

function leavingAsItWas(error: unknown): unknown {
  if (!(error instanceof NiwaError)) return error;
  const diagnostics = error.diagnostics.map((each, at, { length }) =>
    at < length - 1 ? each : { ...each, remedy: `${AS_IT_WAS} ${each.remedy ?? ''}`.trim() },
  );
  return new NiwaError(error.code, ...diagnostics);
}

/** It throws only while the repo is as it was. Whatever stops it later is in the report. */
export async function sync(open: Open, request: SyncRequest): Promise<SyncReport> {
  const app = await open();
  if (app.machine.sandbox) {
    throw usageError(
      'sync does not run in a sandbox, as it would stamp and push the real config',
      'Rehearse with `niwa apply --sandbox`.',
    );
  }
  const git = new repo.Git(app.machine, app.writer(), request);
  await repo.refuseUnfit(git);
  if (await repo.wasCutShort(git))
    await transact(app, git.writer, {}, () => repo.repairCheckout(git));
  await new ConfigRepo(app.machine).refuseMidMerge();
  const { branch } = await repo.statusOf(git);
  const run = new Sync(open, git, await repo.findUpstream(git, branch), request);

  let stoppers: readonly Diagnostic[] = [];
  try {
    await run.run(branch);
  } catch (error) {
    if (!run.changed && !request.signal?.aborted) throw leavingAsItWas(error);
    stoppers = diagnosticsOf(error);
  }
  const errors = quote(app.machine, [...run.unknown.values(), ...stoppers]);
  if (errors.length > 0) request.onErrors?.(errors);
  const interrupted = !run.report.ok && !!request.signal?.aborted;
  return { ...run.report, errors: errors.map(messageOf), interrupted };
}
