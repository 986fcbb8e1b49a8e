import { several, single, toggle } from '../flag-types.ts';
import { type Group, YES } from './group.ts';

/** Keeping one config, and what it pins, current on several machines. */
export const sharing: Group = (parser, lazily) =>
  parser
    .command(
      'init [url]',
      'Make a config from this machine, or clone yours',
      (verb) =>
        verb
          .positional('url', {
            type: 'string',
            describe: 'A git address, or USER/REPO on GitHub, or USER for USER/dotfiles',
          })
          .options({
            apply: toggle('Then restore the sealing key, and apply, going on past failures'),
            tag: { ...several('tag', 'Give this machine these tags'), requiresArg: true },
            branch: { ...single('branch'), describe: 'Clone this branch' },
            yes: YES,
          })
          .example('niwa init', 'Start from what is installed here')
          .example('niwa init me --apply --tag work', 'Set a new machine up from me/dotfiles'),
      lazily(() => import('../commands/init.ts')),
    )
    .command(
      'update [name]',
      'Pin releases, tools, clones, downloads and shared modules to what is current',
      (verb) =>
        verb
          .positional('name', {
            type: 'string',
            describe: 'Only the pins with this in their names',
          })
          .options({ yes: YES })
          .example('niwa update lazygit', 'Move one pin'),
      lazily(() => import('../commands/update.ts')),
    )
    .command(
      'upgrade [names..]',
      'Upgrade the packages that the config declares',
      (verb) =>
        verb
          .positional('names', { type: 'string', array: true, describe: 'Only these packages' })
          .options({
            'dry-run': toggle('Show what would move, and change nothing'),
            yes: YES,
          })
          .example('niwa upgrade --dry-run', 'See the old and new versions')
          .example('niwa upgrade ripgrep', 'Upgrade one; `niwa undo` rolls it back'),
      lazily(() => import('../commands/upgrade.ts')),
    )
    .command(
      'sync',
      "Commit the config's changes, take in the remote's, apply, and push",
      (verb) =>
        verb
          .options({
            yes: YES,
            'keep-going': toggle('Go on past a failed step, without what needs it'),
          })
          .example('niwa sync', 'See what comes in and goes out, then agree to it'),
      lazily(() => import('../commands/sync.ts')),
    )
    .command(
      'machines',
      'List the machines that have applied this config',
      (verb) => verb.example('niwa machines', 'See which are behind'),
      lazily(() => import('../commands/machines.ts')),
    )
    .command(
      'tag [name]',
      "List this machine's tags, or give it one",
      (verb) =>
        verb
          .positional('name', { type: 'string', describe: 'What niwa.machine.tags will hold' })
          .options({ remove: toggle('Take the tag away') })
          .example('niwa tag work', 'Make niwa.machine.tags.work true here'),
      lazily(() => import('../commands/tag.ts')),
    )
    .command(
      'seal-key <action>',
      'Back up the key that seals secrets into the repo, or restore it',
      (verb) =>
        verb
          .positional('action', { choices: ['backup', 'restore'] as const, demandOption: true })
          .options({ force: toggle('Replace an existing backup or key without asking') })
          .example('niwa seal-key restore', 'Let a second machine open your secrets'),
      lazily(() => import('../commands/seal-key.ts')),
    );
