import { several, single, toggle } from '../flag-types.ts';
import { type Group, YES } from './group.ts';

/** Comparing the machine with the config, and making it match. */
export const applying: Group = (parser, lazily) =>
  parser
    .command(
      'plan',
      'Show what differs from the config; exit 2 if anything does',
      (verb) =>
        verb
          .options({ diff: toggle('Show the lines that would change') })
          .example('niwa plan --diff', 'See each edit before applying it'),
      lazily(() => import('../commands/plan.ts')),
    )
    .command(
      'apply',
      'Make the machine match the config',
      (verb) =>
        verb
          .options({
            yes: YES,
            force: several('force', 'Overwrite what was changed by hand: all of it, or only these'),
            verify: toggle('Read everything again afterwards; exit 1 unless it is in sync'),
            'keep-going': toggle('Go on past a failed step, without what needs it'),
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
      lazily(() => import('../commands/apply.ts')),
    );
