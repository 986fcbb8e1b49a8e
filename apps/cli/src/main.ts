import { compileAhead } from '@niwa/sdk/internal/compile-ahead';
import { EXIT, type ExitCode } from './flags.ts';

async function barePlan(): Promise<ExitCode> {
  const terminal = new (await import('./ui/terminal.ts')).Terminal();
  try {
    return await (await import('./commands/plan.ts')).run({}, terminal);
  } catch (error) {
    (await import('./failure.ts')).reportFailure(terminal, {}, error);
    return EXIT.failed;
  }
}

/** Lines that are answered long before Luau would be ready. */
const NO_CONFIG = /^(--help|-h|--version|-V|--complete.*|completion)$/;

export async function main(args: readonly string[]): Promise<void> {
  // Node exits when its event loop is empty, even in the middle of a verb. That must not be green.
  process.exitCode = EXIT.failed;
  if (!args.some((arg) => NO_CONFIG.test(arg))) await compileAhead();
  // The parser takes a tenth of a plan's time to load, so the commonest line goes without it.
  const isBarePlan = args.length === 1 && args[0] === 'plan';
  process.exitCode = await (isBarePlan ? barePlan() : (await import('./cli.ts')).run(args));
}
