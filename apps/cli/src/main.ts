import { EXIT, type ExitCode } from './flags.ts';
import { Terminal } from './ui/terminal.ts';

/** Loading the parser takes a fifth of a repeated plan, and the commonest line has nothing to parse. */
async function run(args: readonly string[]): Promise<ExitCode> {
  if (args.join(' ') !== 'plan') return (await import('./cli.ts')).run(args);
  const terminal = new Terminal();
  try {
    return await (await import('./commands/plan.ts')).run({}, terminal);
  } catch (error) {
    (await import('./failure.ts')).reportFailure(terminal, {}, error);
    return EXIT.failed;
  }
}

export async function main(args: readonly string[]): Promise<void> {
  process.exitCode = await run(args);
}
