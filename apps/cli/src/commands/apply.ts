import { timestamp, writeStamp } from '@niwa/journal';
import { VERSION } from '@niwa/lockfile';
import { withTemporarySandbox } from '@niwa/machine';
import { problemOf } from '@niwa/model';
import { apply, type Choices, type Preview, verify } from '@niwa/reconcile/engine';
import { type App, createApp } from '../app.ts';
import { EXIT, type ExitCode, type GlobalFlags } from '../flags.ts';
import { ConfigRepo } from '../git.ts';
import { Interruption } from '../interruption.ts';
import { ProgressLine } from '../ui/progress.ts';
import { needsConsent } from '../ui/prompts.ts';
import type { Terminal } from '../ui/terminal.ts';
import { failuresOf, reportJson, reportLines, verificationLines } from '../views/apply.ts';
import { diagnosticLines } from '../views/diagnostic.ts';
import { askPerson, privilegedLines } from './apply-review.ts';

export interface ApplyFlags extends GlobalFlags {
  readonly yes?: boolean;
  readonly force?: readonly string[];
  readonly verify?: boolean;
  readonly interactive?: boolean;
  readonly only?: string;
  readonly dirty?: boolean;
  readonly privileged?: boolean;
  readonly sandbox?: boolean;
}

export function run(flags: ApplyFlags, terminal: Terminal): Promise<ExitCode> {
  return flags.sandbox
    ? withTemporarySandbox((sandboxDir) => applyTo({ ...flags, sandboxDir, yes: true }, terminal))
    : applyTo(flags, terminal);
}

/** The machine is right whether or not this works, so a failure is only a warning. */
async function stamp(app: App, repo: ConfigRepo, resources: number): Promise<void> {
  const { machine, terminal } = app;
  const [name, config, dirty] = await Promise.all([
    machine.facts.name(),
    repo.commit(),
    repo.isDirty(),
  ]);
  if (name === '') return;
  const fields = {
    name,
    applied: timestamp(machine.now()),
    config,
    dirty,
    niwa: VERSION,
    resources,
    tags: [...machine.facts.tags()],
  };
  const messages = await writeStamp(machine, app.writer(), fields).then(
    (former) =>
      former.map((old) => `this machine was called "${old}", and is now stamped as "${name}"`),
    (error) => [`this machine's stamp was not written: ${problemOf(error).message}`],
  );
  terminal.warn(
    diagnosticLines(
      messages.map((message) => ({ message })),
      'warning',
      machine,
    ),
  );
}

async function applyTo(flags: ApplyFlags, terminal: Terminal): Promise<ExitCode> {
  const app = createApp(flags, terminal);
  const { machine, script } = app;
  const repo = new ConfigRepo(machine);
  await repo.refuseMidMerge();
  const progress = new ProgressLine(terminal);
  const interruption = new Interruption();
  const writer = app.writer();
  const asks = terminal.interactive && !flags.yes;

  const review = async (preview: Preview): Promise<Choices> => {
    terminal.warn(
      preview.again
        ? ['', 'The config or the machine changed while niwa was waiting, so here it is again.', '']
        : diagnosticLines(script.warnings(), 'warning', machine),
    );
    // Nothing real is at stake in a rehearsal, so it needs neither a yes nor a commit.
    if (!asks && !machine.sandbox) {
      if (!flags.yes && preview.work.length > 0) throw needsConsent('apply');
      // With nothing to do, a run still acknowledges, forgets and stamps.
      if (flags.yes && !flags.dirty) await repo.refuseDirty();
    }
    const { force, pass } = asks
      ? await askPerson(app, preview, flags.interactive ?? false)
      : { force: [], pass: [] as string[] };
    const privileged = preview.work.filter(
      ({ identity, winner }) => winner.privileged && !pass.includes(identity),
    );
    if (privileged.length > 0 && !machine.sandbox) {
      if (!asks) terminal.warn(privilegedLines(app, privileged));
      await writer.elevate();
    }
    const total = preview.work.length + force.length - pass.length;
    progress.expect(total);
    const asked = asks && preview.work.length + preview.left.length > 0;
    return { force, pass, asked, commit: total > 0 ? await repo.commit() : undefined };
  };

  const scope = { only: flags.only, privileged: flags.privileged };
  const report = await apply(app, script.config, writer, {
    ...scope,
    force: flags.force?.length === 0 ? true : flags.force,
    fresh: flags.verify,
    signal: interruption.signal,
    onProgress: progress.report,
    review,
    revision: script.revision,
    onStart: () => interruption.arm(),
  }).finally(() => progress.stop());

  if (!flags.json)
    terminal.print(reportLines(app, report, { all: !!flags.verbose, applied: !asks }));
  const failures = diagnosticLines(failuresOf(report), 'error', machine);
  terminal.warn(failures.length > 0 ? ['', ...failures] : []);

  const verification =
    flags.verify && report.ok ? await verify(app, script.config, scope) : undefined;
  if (flags.json) {
    terminal.json(reportJson(app, report, verification));
  } else {
    if (verification) terminal.print(verificationLines(app, verification));
    if (machine.sandbox) terminal.print(['This was a rehearsal: the real machine is as it was.']);
    else if (report.entry !== undefined) terminal.print(['To take it back: `niwa undo`.']);
  }

  if (report.ok && !machine.sandbox) await stamp(app, repo, report.outcomes.length);
  if (report.interrupted) return EXIT.interrupted;
  return report.ok && (verification?.ok ?? true) ? EXIT.ok : EXIT.failed;
}
