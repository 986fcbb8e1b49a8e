import { toggle } from '../flag-types.ts';
import { type Group, YES } from './group.ts';

/** Looking at the config and at what was done, and taking that back. */
export const reviewing: Group = (parser, lazily) =>
  parser
    .command(
      'undo [target]',
      "Take back the last run, or one resource's last change",
      (verb) =>
        verb
          .positional('target', { type: 'string', describe: 'An identity, a key or a path' })
          .options({
            yes: YES,
            force: toggle('Go on past what has changed since; that is archived first'),
          })
          .example('niwa undo ~/.zshrc', 'Bring back the file that apply replaced'),
      lazily(() => import('../commands/undo.ts')),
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
      lazily(() => import('../commands/explain.ts')),
    )
    .command(
      'check',
      'Look for mistakes in the config, without reading the machine',
      (verb) =>
        verb
          .options({
            'all-hosts': toggle('Run it as each host file and stamp describes'),
            locked: toggle('Fail on what is not pinned, and on a pin that no host uses'),
            notify: {
              ...toggle('Post a notification of what is new, as the watcher does'),
              conflicts: ['all-hosts', 'locked'],
            },
            upstream: toggle('Ask whether each package, release and module can still be had'),
          })
          .example('niwa check --config .', 'Check the repo that you are in')
          .example('niwa check --all-hosts --locked', 'Check it for every machine, as in CI'),
      lazily(() => import('../commands/check.ts')),
    )
    .command(
      'history',
      'List the runs that can be undone, newest first',
      (verb) => verb.example('niwa history -v', 'List every step of each'),
      lazily(() => import('../commands/history.ts')),
    );
