import { usageError } from '@niwa/sdk/internal/diagnostics';
import yargs, { type Argv } from 'yargs';
import manifest from '../package.json' with { type: 'json' };
import { reportFailure } from './failure.ts';
import { single } from './flag-types.ts';
import { EXIT, type ExitCode, type GlobalFlags } from './flags.ts';
import { Terminal } from './ui/terminal.ts';
import { defineVerbs, type Job } from './verbs.ts';

function parserOf(args: readonly string[], terminal: Terminal): Argv<GlobalFlags> {
  return yargs(args)
    .scriptName('niwa')
    .usage(
      'Usage: niwa [verb] [options]\n\nMakes this machine what its Luau config says it is. With no verb, shows where it stands.',
    )
    .example('niwa init', 'Make a config from this machine')
    .example('niwa apply --help', 'See what one verb takes')
    .locale('en')
    .options({
      config: { ...single('config'), describe: 'Use this config repo, not ~/.config/niwa' },
      'sandbox-dir': {
        ...single('sandbox-dir'),
        describe: 'Work on a rehearsal machine kept here',
      },
      json: { type: 'boolean', describe: 'Report as one line of JSON' },
      verbose: { alias: 'v', type: 'count', describe: 'List what is in sync too' },
      debug: { type: 'boolean', describe: 'Show each program that runs, and stack traces' },
    })
    .version(`niwa ${manifest.version}`)
    .alias({ version: 'V', help: 'h' })
    .parserConfiguration({
      'dot-notation': false,
      'parse-positional-numbers': false,
      'populate--': true,
    })
    .strict()
    .recommendCommands()
    .wrap(Math.min(100, terminal.columns))
    .exitProcess(false)
    .fail((message, error) => {
      throw usageError(message ?? error.message, 'Run `niwa --help` to see how it is used.');
    });
}

/** Parses a command line, runs its verb, and reports any error. */
export async function run(args: readonly string[]): Promise<ExitCode> {
  const terminal = new Terminal();
  // Until the line has parsed, a complaint about it must still come in the form that was asked for.
  let flags: GlobalFlags = { json: args.includes('--json'), debug: args.includes('--debug') };
  let job: Job | undefined;

  try {
    if (args[0] === '--complete' || args[0] === '--complete-in') {
      const { answer } = await import('./completion/answer.ts');
      const help = (verb?: string): Promise<string> =>
        defineVerbs(parserOf(verb ? [verb] : [], terminal).wrap(null), () => {}).getHelp();
      terminal.print(await answer(args, help));
      return EXIT.ok;
    }
    if (args[0] === 'self') {
      throw usageError(
        'niwa does not update itself',
        'Upgrade it as you installed it: run its installer again, or `npm install -g`.',
      );
    }
    const verbs = defineVerbs(parserOf(args, terminal), (chosen) => {
      job = chosen;
    });
    flags = await verbs.parseAsync();
    return (await job?.(terminal)) ?? EXIT.ok;
  } catch (error) {
    reportFailure(terminal, flags, error);
    return EXIT.failed;
  }
}
