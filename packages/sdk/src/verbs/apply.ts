import { timestamp, writeStamp } from '@niwa/journal';
import { VERSION } from '@niwa/lockfile';
import { type Identity, type PlanItem, problemOf, type Writer } from '@niwa/model';
import * as engine from '@niwa/reconcile/engine';
import type { RunHooks } from '@niwa/write-back';
import { ConfigRepo } from '@niwa/write-back/git';
import type { App } from '../app.ts';
import { type Applied, describeRun, describeVerification, type Verified } from '../applied.ts';
import { needsConsent, type Quoted, quote } from '../diagnostics.ts';
import { type DescribedItem, describeItem } from '../items.ts';
import type { ApplyReport } from '../library/reports.ts';

export { withTemporarySandbox } from '@niwa/machine';

export interface Review {
  /** What the run is about to do. */
  readonly work: readonly DescribedItem[];
  /** What it will leave, unless it is forced. */
  readonly left: readonly DescribedItem[];
  /** An earlier review was answered, and no longer holds. */
  readonly again: boolean;
  /** The run is under way, and has revealed this work. The signal ends the question. */
  readonly unforeseen?: { readonly signal?: AbortSignal };
}

export interface Decisions {
  readonly force: readonly Identity[];
  readonly pass: readonly Identity[];
}

export interface ApplyRequest
  extends RunHooks,
    Pick<engine.ApplyOptions, 'force' | 'only' | 'privileged' | 'keepGoing' | 'verb'> {
  /** Consent that is given beforehand. It covers only a committed config, unless `dirty`. */
  readonly yes?: boolean;
  readonly dirty?: boolean;
  readonly verify?: boolean;
  /** Asks a person, when there is no `yes`. Throw to call the run off. */
  readonly ask?: (review: Review) => Promise<Decisions>;
  /** sudo is about to be asked for the rights to work that nobody has been shown. */
  readonly onPrivileged?: (work: readonly DescribedItem[]) => void;
  readonly onCount?: (changes: number) => void;
  /** The steps are over. Verifying and stamping come next. */
  readonly onApplied?: (applied: Applied) => void;
}

export interface Finished {
  readonly report: ApplyReport;
  readonly verified?: Verified;
  readonly rehearsal: boolean;
  readonly unknown: readonly engine.Outcome[];
  /** No step failed and nothing cut it short, so only what is `unknown` can be amiss. */
  readonly ranThrough: boolean;
  /** What there is to say of the stamp. */
  readonly warnings: readonly Quoted[];
}

/** The machine is right whether or not this works, so a failure is only a warning. */
async function stamp(app: App, repo: ConfigRepo, resources: number): Promise<Quoted[]> {
  const { machine } = app;
  const [name, os, config, dirty] = await Promise.all([
    machine.facts.name(),
    machine.facts.os(),
    repo.commit(),
    repo.isDirty(),
  ]);
  if (name === '') return [];
  const fields = {
    name,
    applied: timestamp(machine.now()),
    config,
    dirty,
    niwa: VERSION,
    resources,
    tags: [...machine.facts.tags()],
    platform: machine.platform,
    arch: machine.arch,
    os,
    distro: machine.facts.distro(),
  };
  const messages = await writeStamp(machine, app.writer(), fields).then(
    (former) =>
      former.map((old) => `this machine was called "${old}", and is now stamped as "${name}"`),
    (error) => [`this machine's stamp was not written: ${problemOf(error).message}`],
  );
  return quote(
    machine,
    messages.map((message) => ({ message })),
  );
}

/** The rules of consent, and the one request for an administrator's rights. */
async function review(
  app: App,
  repo: ConfigRepo,
  writer: Writer,
  request: ApplyRequest,
  { work, left, again }: engine.Preview,
): Promise<engine.Choices> {
  const { yes, dirty } = request;
  const { sandbox } = app.machine;
  const ask = yes ? undefined : request.ask;
  const described = (items: readonly PlanItem[]): DescribedItem[] =>
    items.map((item) => describeItem(app, item));

  if (!again) app.warn(app.script.warnings());
  // Nothing real is at stake in a rehearsal, so it needs neither a yes nor a commit.
  if (!ask && !sandbox) {
    if (!yes && work.length > 0) throw needsConsent('apply');
    // With nothing to do, a run still acknowledges, forgets and stamps.
    if (yes && !dirty) await repo.refuseDirty();
  }
  const { force, pass }: Decisions = ask
    ? await ask({ work: described(work), left: described(left), again })
    : { force: [], pass: [] };
  const privileged = work.filter(
    ({ identity, winner }) => winner.privileged && !pass.includes(identity),
  );
  if (privileged.length > 0 && !sandbox) {
    if (!ask) request.onPrivileged?.(described(privileged));
    await writer.elevate();
  }
  const total = work.length + force.length - pass.length;
  request.onCount?.(total);
  const asked = ask !== undefined && work.length + left.length > 0;
  return { force, pass, asked, commit: total > 0 ? await repo.commit() : undefined };
}

export async function apply(app: App, request: ApplyRequest): Promise<Finished> {
  const { machine, script } = app;
  const { only, privileged, force, verify, signal, onProgress, onStart } = request;
  const repo = new ConfigRepo(machine);
  await repo.refuseMidMerge();
  const writer = app.writer();
  const ask = request.yes ? undefined : request.ask;

  const options: engine.ApplyOptions = {
    only,
    privileged,
    force,
    keepGoing: request.keepGoing,
    verb: request.verb,
    fresh: verify,
    signal,
    onProgress,
    onStart,
    review: (preview) => review(app, repo, writer, request, preview),
    reviewUnforeseen:
      ask &&
      (async (items) => {
        const work = items.map((item) => describeItem(app, item));
        return (await ask({ work, left: [], again: false, unforeseen: { signal } })).pass;
      }),
    revision: script.revision,
  };
  const letSleep = writer.keepAwake?.();
  const run = await engine.apply(app, script.config, writer, options).finally(letSleep);
  const applied = describeRun(app, run);
  request.onApplied?.(applied);

  const verified =
    verify && run.ok
      ? describeVerification(app, await engine.verify(app, script.config, { only, privileged }))
      : undefined;
  const rehearsal = machine.sandbox !== undefined;
  return {
    report: {
      ...applied.report,
      ok: run.ok && (verified?.ok ?? true),
      unverified: verified?.unsettled.map(({ identity }) => identity) ?? null,
    },
    verified,
    rehearsal,
    unknown: run.outcomes.filter(({ status }) => status === 'unknown'),
    ranThrough: !run.interrupted && run.errors.length === 0 && !run.outcomes.some(engine.isFailure),
    warnings: run.ok && !rehearsal ? await stamp(app, repo, run.outcomes.length) : [],
  };
}
