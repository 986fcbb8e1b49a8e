import type { PlanItem } from '@niwa/model';
import { readJournal, survey, transact } from '@niwa/reconcile/engine';
import { type App, createApp } from '../app.ts';
import { readDigest } from '../digest.ts';
import { EXIT, type ExitCode, type GlobalFlags } from '../flags.ts';
import type { Terminal } from '../ui/terminal.ts';
import { tone } from '../ui/text.ts';
import { dashboardLines, overviewOf } from '../views/dashboard.ts';

type Verb = (flags: GlobalFlags, terminal: Terminal) => Promise<ExitCode>;

const KEYS = new Map<string, [label: string, load: () => Promise<{ run: Verb }>]>([
  ['a', ['apply', () => import('./apply.ts')]],
  ['p', ['plan', () => import('./plan.ts')]],
  ['r', ['pull', () => import('./pull.ts')]],
  ['u', ['update', () => import('./update.ts')]],
  ['h', ['history', () => import('./history.ts')]],
]);

export async function run(flags: GlobalFlags, terminal: Terminal): Promise<ExitCode> {
  const app = createApp(flags, terminal);
  const asks = terminal.interactive && !flags.json;
  if (asks && !app.script.exists()) {
    const answer = await terminal.ask([
      'There is no config yet. Make one from this machine?',
      tone('quiet', ' [y/N]'),
    ]);
    return answer === 'y' || answer === 'yes'
      ? (await import('./init.ts')).run(flags, terminal)
      : EXIT.ok;
  }

  const surveyed = await survey(app, app.script.config, { fresh: false });
  const last = (await readJournal(app)).applies.findLast(({ steps }) => steps.length > 0);
  const machine = await app.machine.facts.name();
  if (flags.json) {
    const lastApply = last
      ? { id: last.id, steps: last.steps.length, when: last.when ?? null }
      : null;
    terminal.json({
      ...overviewOf(surveyed, readDigest(app.machine)),
      lastApply,
      machine,
      resources: surveyed.items.length,
    });
    return EXIT.ok;
  }
  terminal.print(dashboardLines(app, machine, surveyed, last));
  if (!asks) return EXIT.ok;

  terminal.warn(['']);
  const steps = surveyed.items.filter(({ state }) => state === 'manual');
  const legend = [
    ...Array.from(KEYS, ([key, [label]]) => `[${key}] ${label}`),
    ...(steps.length > 0 ? ['[t] tick'] : []),
  ];
  const key = await terminal.ask([tone('quiet', `${legend.join(', ')}, [Q] quit:`)]);
  if (key === 't' && steps.length > 0) return tick(app, steps);
  const [, load] = KEYS.get(key ?? '') ?? [];
  return load ? (await load()).run(flags, terminal) : EXIT.ok;
}

async function tick(app: App, steps: readonly PlanItem[]): Promise<ExitCode> {
  const { terminal } = app;
  terminal.warn(
    steps.flatMap(({ identity, problem }, index) => [
      `${String(index + 1).padStart(3)}  ${identity}`,
      ...(problem?.remedy ? [`     ${problem.remedy}`] : []),
    ]),
  );
  const step = steps[Number(await terminal.ask('Which number is done?')) - 1];
  if (step)
    await transact(app, app.writer(), {}, async (transaction) =>
      transaction.acknowledge(step.identity, step.declared),
    );
  terminal.print([step ? `Ticked ${step.identity}.` : 'Nothing was ticked.']);
  return EXIT.ok;
}
