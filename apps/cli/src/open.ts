import { type App, type AppOptions, openApp } from '@niwa/sdk/internal/app';
import { maskCredentials } from '@niwa/sdk/internal/masking';
import type { GlobalFlags } from './flags.ts';
import type { Terminal } from './ui/terminal.ts';
import { tone } from './ui/text.ts';
import { diagnosticLines } from './views/diagnostic.ts';

/** The config that the flags name, with all that it says on the way going to the terminal. */
export async function open(
  flags: GlobalFlags,
  terminal: Terminal,
  options: AppOptions = {},
): Promise<App> {
  const onCommand: AppOptions['onCommand'] = ({ program, args }, { failure = 'ok' }) =>
    terminal.warn([
      [tone('quiet', `$ ${maskCredentials([program, ...args].join(' '))} → ${failure}`)],
    ]);
  const app = await openApp({
    config: flags.config,
    sandbox: flags.sandboxDir,
    print: (text) => terminal.warn(text.split('\n')),
    onWarnings: (warnings) => terminal.warn(diagnosticLines(warnings, 'warning')),
    onNotice: (notice) => terminal.warn([[tone('quiet', notice)]]),
    onCommand: flags.debug ? onCommand : undefined,
    ...options,
  });
  terminal.gate = app.scan;
  return app;
}
