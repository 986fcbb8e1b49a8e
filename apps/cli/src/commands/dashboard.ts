import { dashboard, hasConfig, type ManualStep } from '@niwa/sdk/internal/verbs/dashboard';
import { EXIT, type ExitCode, type GlobalFlags } from '../flags.ts';
import { open } from '../open.ts';
import { agrees } from '../ui/prompts.ts';
import type { Terminal } from '../ui/terminal.ts';
import { tone } from '../ui/text.ts';
import { dashboardLines } from '../views/dashboard.ts';

type Verb = (flags: GlobalFlags, terminal: Terminal) => Promise<ExitCode>;

const KEYS = new Map<string, [label: string, load: () => Promise<{ run: Verb }>]>([
  ['a', ['apply', () => import('./apply.ts')]],
  ['p', ['plan', () => import('./plan.ts')]],
  ['r', ['pull', () => import('./pull.ts')]],
  ['u', ['update', () => import('./update.ts')]],
  ['s', ['sync', () => import('./sync.ts')]],
  ['h', ['history', () => import('./history.ts')]],
]);

export async function run(flags: GlobalFlags, terminal: Terminal): Promise<ExitCode> {
  const app = await open(flags, terminal);
  const asks = terminal.interactive && !flags.json;
  if (asks && !hasConfig(app)) {
    return (await agrees(terminal, 'There is no config yet. Make one from this machine?'))
      ? (await import('./init.ts')).run(flags, terminal)
      : EXIT.ok;
  }

  const standing = await dashboard(app);
  if (flags.json) terminal.json(standing.report);
  else terminal.print(dashboardLines(standing, new Date()));
  if (!asks) return EXIT.ok;

  terminal.warn(['']);
  const { steps } = standing;
  const legend = [
    ...Array.from(KEYS, ([key, [label]]) => `[${key}] ${label}`),
    ...(steps.length > 0 ? ['[t] tick'] : []),
  ];
  const key = await terminal.ask([tone('quiet', `${legend.join(', ')}, [Q] quit:`)]);
  if (key === 't' && steps.length > 0) return tick(terminal, steps);
  const [, load] = KEYS.get(key ?? '') ?? [];
  return load ? (await load()).run(flags, terminal) : EXIT.ok;
}

async function tick(terminal: Terminal, steps: readonly ManualStep[]): Promise<ExitCode> {
  terminal.warn(
    steps.flatMap(({ identity, remedy }, index) => [
      `${String(index + 1).padStart(3)}  ${identity}`,
      ...(remedy ? [`     ${remedy}`] : []),
    ]),
  );
  const step = steps[Number(await terminal.ask('Which number is done?')) - 1];
  await step?.tick();
  terminal.print([step ? `Ticked ${step.identity}.` : 'Nothing was ticked.']);
  return EXIT.ok;
}
