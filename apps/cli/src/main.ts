import { isWatcher, unlessAtRest } from '@niwa/sdk/internal/watcher-rest';
import { EXIT, type ExitCode } from './flags.ts';
import type { Terminal } from './ui/terminal.ts';

type Verb = (terminal: Terminal) => Promise<ExitCode>;

async function directly(verb: Verb, config?: string): Promise<ExitCode> {
  const terminal = new (await import('./ui/terminal.ts')).Terminal();
  try {
    return await verb(terminal);
  } catch (error) {
    (await import('./failure.ts')).reportFailure(terminal, { config }, error);
    return EXIT.failed;
  }
}

async function watch(config: string): Promise<ExitCode> {
  const code = await unlessAtRest(config, async (machine) => {
    const { run } = await import('./commands/check.ts');
    return directly((terminal) => run({ config, notify: true }, terminal, machine), config);
  });
  return code ?? EXIT.ok;
}

/** Loading the parser takes a fifth of a repeated plan, so the two commonest lines go without it. */
async function run(args: readonly string[]): Promise<ExitCode> {
  const [line, last = ''] = [args.slice(0, -1).join(' '), args.at(-1)];
  if (line === 'check --notify --config' && isWatcher()) return watch(last);
  if (line === '' && last === 'plan')
    return directly(async (terminal) => (await import('./commands/plan.ts')).run({}, terminal));
  return (await import('./cli.ts')).run(args);
}

export async function main(args: readonly string[]): Promise<void> {
  process.exitCode = await run(args);
}
