import { PLACING, several, TARGETS, toggle } from '../flag-types.ts';
import { type Group, YES } from './group.ts';

/** The verbs that change the config's lines. */
export const editing: Group = (parser, lazily) =>
  parser
    .command(
      'pull [targets..]',
      'Turn what was changed by hand into edits to the config',
      (verb) =>
        verb
          .positional('targets', {
            type: 'string',
            array: true,
            describe: "Take the machine's side for these",
          })
          .options({
            all: toggle('Accept every proposal that needs no decision'),
            ...PLACING,
            remove: { ...several('remove', 'Remove these orphans'), requiresArg: true },
            never: { ...several('never', 'Never propose these again'), requiresArg: true },
          })
          .example('niwa pull', 'Walk through each proposal')
          .example(
            'niwa pull --remove brew.formula:jq',
            'Uninstall what a deleted line left behind',
          ),
      lazily(() => import('../commands/pull.ts')),
    )
    .command(
      'capture',
      'Watch preferences while you change a setting, and propose its line',
      (verb) =>
        verb
          .options({
            all: toggle('Accept every line'),
            ...PLACING,
            domain: {
              ...several('domain', "Also watch this domain, such as a sandboxed app's"),
              requiresArg: true,
            },
          })
          .example('niwa capture', 'Change a setting, then press Enter')
          .example('niwa capture --all -- ./setup.sh', 'Keep what a command changes'),
      lazily(() => import('../commands/capture.ts')),
    )
    .command(
      'add <what> <names..>',
      'Declare something, and make it so',
      async (verb) =>
        verb
          .positional('what', {
            type: 'string',
            demandOption: true,
            describe: await (await import('../commands/add.ts')).whatCanBeAdded(),
          })
          .positional('names', {
            type: 'string',
            array: true,
            demandOption: true,
            describe: 'Names or paths',
          })
          .options(PLACING)
          .example('niwa add brew jq', 'Install jq and write its line')
          .example('niwa add file ~/.zshrc', 'Copy a dotfile into the repo')
          .example('niwa add keys ~/.gitconfig user.name', 'Declare some keys of a file, or all'),
      lazily(() => import('../commands/add.ts')),
    )
    .command(
      'edit [target]',
      "Open a resource's source or its line in your editor, then show the plan",
      (verb) =>
        verb
          .positional('target', { type: 'string', describe: 'As for explain; or else init.luau' })
          .example('niwa edit ~/.zshrc', "Edit the repo's copy")
          .example('niwa edit dock.tilesize', 'Go to the line that sets it'),
      lazily(() => import('../commands/edit.ts')),
    )
    .command(
      'remove <targets..>',
      'Delete a line, and remove what it declared',
      (verb) =>
        verb
          .positional('targets', TARGETS)
          .options({ yes: YES })
          .example('niwa remove wget', 'Uninstall wget and delete its line'),
      lazily(() => import('../commands/remove.ts')),
    )
    .command(
      'forget <targets..>',
      'Delete a line, and leave what it declared',
      (verb) =>
        verb
          .positional('targets', TARGETS)
          .options({ yes: { ...toggle('Changes nothing: forget never asks'), alias: 'y' } })
          .example('niwa forget ~/.zshrc', 'Keep the file, but stop managing it'),
      lazily(() => import('../commands/forget.ts')),
    )
    .command(
      'import <paths..>',
      'Turn Brewfiles, scripts and the dotfiles of another tool into modules',
      (verb) =>
        verb
          .positional('paths', {
            type: 'string',
            array: true,
            demandOption: true,
            describe: 'Nothing in them is run',
          })
          .options({
            from: {
              type: 'string',
              choices: [
                'chezmoi',
                'stow',
                'dotbot',
                'yadm',
                'brewfile',
                'script',
                'launchd',
              ] as const,
              requiresArg: true,
              describe: 'Say what the paths are, when niwa cannot tell',
            },
            'dry-run': toggle('Show the modules, and write nothing'),
          })
          .example(
            'niwa import ~/Brewfile ~/.macos ~/.local/share/chezmoi',
            'Bring a whole setup over',
          ),
      lazily(() => import('../commands/import.ts')),
    );
