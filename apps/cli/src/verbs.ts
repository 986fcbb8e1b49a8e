import type { Argv } from 'yargs';
import type { ExitCode, GlobalFlags } from './flags.ts';
import type { Terminal } from './ui/terminal.ts';

export type Job = (terminal: Terminal) => Promise<ExitCode>;

type Verb<Flags> = (flags: Flags, terminal: Terminal) => Promise<ExitCode>;

/** A flag that takes one value. Given twice or empty, it is refused: neither reading is safe. */
export function single(name: string): {
  type: 'string';
  requiresArg: true;
  coerce(value: unknown): string;
} {
  return {
    type: 'string',
    requiresArg: true,
    coerce(value) {
      if (typeof value === 'string' && value !== '') return value;
      throw new Error(`--${name} takes exactly one value`);
    },
  };
}

const toggle = (describe: string): { type: 'boolean'; describe: string } => ({
  type: 'boolean',
  describe,
});

/** Every verb and its flags. A verb's code is loaded only when it is the one to run. */
export function defineVerbs<Globals extends GlobalFlags>(
  parser: Argv<Globals>,
  choose: (job: Job) => void,
): Argv<Globals> {
  const lazily =
    <Flags>(load: () => Promise<{ run: Verb<Flags> }>) =>
    (flags: NoInfer<Flags>): void =>
      choose(async (terminal) => (await load()).run(flags, terminal));

  return parser
    .command(
      'plan',
      'Show what differs from the config; exit 2 if anything does',
      (verb) =>
        verb
          .options({ diff: toggle('Show the lines that would change') })
          .example('niwa plan --diff', 'See each edit before applying it'),
      lazily(() => import('./commands/plan.ts')),
    )
    .command(
      'apply',
      'Make the machine match the config',
      (verb) =>
        verb
          .options({
            yes: { ...toggle('Do not ask'), alias: 'y' },
            force: {
              type: 'string',
              array: true,
              describe: 'Overwrite what was changed by hand: all of it, or only these',
            },
            verify: toggle('Read everything again afterwards; exit 1 unless it is in sync'),
            interactive: toggle('Ask about each change'),
            only: { ...single('only'), describe: 'Apply only this module or host file' },
            dirty: toggle('Let --yes apply a config with uncommitted changes'),
            privileged: toggle('With --no-privileged, pass over what needs an administrator'),
            sandbox: {
              ...toggle('Rehearse on an empty machine, then throw it away'),
              conflicts: 'sandbox-dir',
            },
          })
          .example('niwa apply --yes --verify', 'Apply without asking, then check the result')
          .example('niwa apply --force ~/.zshrc', "Replace a hand edit with the config's file"),
      lazily(() => import('./commands/apply.ts')),
    )
    .command(
      'undo [target]',
      "Take back the last apply, or one resource's last change",
      (verb) =>
        verb
          .positional('target', { type: 'string', describe: 'An identity, a key or a path' })
          .options({
            yes: { ...toggle('Do not ask'), alias: 'y' },
            force: toggle('Go on past what has changed since; that is archived first'),
          })
          .example('niwa undo ~/.zshrc', 'Bring back the file that apply replaced'),
      lazily(() => import('./commands/undo.ts')),
    )
    .command(
      'explain <target>',
      "Show one resource's three states and where it is declared",
      (verb) =>
        verb
          .positional('target', {
            type: 'string',
            demandOption: true,
            describe: 'An identity, a key, a path, or part of one',
          })
          .example('niwa explain dock.tilesize', 'See which line sets the size of the Dock'),
      lazily(() => import('./commands/explain.ts')),
    )
    .command(
      'check',
      'Look for mistakes in the config, without reading the machine',
      (verb) => verb.example('niwa check --config .', 'Check the repo that you are in'),
      lazily(() => import('./commands/check.ts')),
    )
    .command(
      'history',
      'List the applies that can be undone, newest first',
      (verb) => verb.example('niwa history -v', 'List every step of each'),
      lazily(() => import('./commands/history.ts')),
    );
}
