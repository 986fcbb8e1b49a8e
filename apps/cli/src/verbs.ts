import type { Argv } from 'yargs';
import { PLACING, several, single, TARGETS, toggle } from './flag-types.ts';
import type { ExitCode, GlobalFlags } from './flags.ts';
import type { Terminal } from './ui/terminal.ts';

export type Job = (terminal: Terminal) => Promise<ExitCode>;

type Verb<Flags> = (flags: Flags, terminal: Terminal) => Promise<ExitCode>;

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
      lazily(() => import('./commands/apply.ts')),
    )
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
      lazily(() => import('./commands/pull.ts')),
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
      lazily(() => import('./commands/capture.ts')),
    )
    .command(
      'add <what> <names..>',
      'Declare something, and make it so',
      async (verb) =>
        verb
          .positional('what', {
            type: 'string',
            demandOption: true,
            describe: await (await import('./commands/add.ts')).whatCanBeAdded(),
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
      lazily(() => import('./commands/add.ts')),
    )
    .command(
      'edit [target]',
      "Open a resource's source or its line in your editor, then show the plan",
      (verb) =>
        verb
          .positional('target', { type: 'string', describe: 'As for explain; or else init.luau' })
          .example('niwa edit ~/.zshrc', "Edit the repo's copy")
          .example('niwa edit dock.tilesize', 'Go to the line that sets it'),
      lazily(() => import('./commands/edit.ts')),
    )
    .command(
      'remove <targets..>',
      'Delete a line, and remove what it declared',
      (verb) =>
        verb
          .positional('targets', TARGETS)
          .options({ yes: { ...toggle('Do not ask'), alias: 'y' } })
          .example('niwa remove wget', 'Uninstall wget and delete its line'),
      lazily(() => import('./commands/remove.ts')),
    )
    .command(
      'forget <targets..>',
      'Delete a line, and leave what it declared',
      (verb) =>
        verb
          .positional('targets', TARGETS)
          .options({ yes: { ...toggle('Changes nothing: forget never asks'), alias: 'y' } })
          .example('niwa forget ~/.zshrc', 'Keep the file, but stop managing it'),
      lazily(() => import('./commands/forget.ts')),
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
      lazily(() => import('./commands/import.ts')),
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
      lazily(() => import('./commands/check.ts')),
    )
    .command(
      'history',
      'List the runs that can be undone, newest first',
      (verb) => verb.example('niwa history -v', 'List every step of each'),
      lazily(() => import('./commands/history.ts')),
    )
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
            yes: { ...toggle('Do not ask'), alias: 'y' },
          })
          .example('niwa init', 'Start from what is installed here')
          .example('niwa init me --apply --tag work', 'Set a new machine up from me/dotfiles'),
      lazily(() => import('./commands/init.ts')),
    )
    .command(
      'update [name]',
      'Pin releases, tools and shared modules to what is current',
      (verb) =>
        verb
          .positional('name', {
            type: 'string',
            describe: 'Only the pins with this in their names',
          })
          .options({ yes: { ...toggle('Do not ask'), alias: 'y' } })
          .example('niwa update lazygit', 'Move one pin'),
      lazily(() => import('./commands/update.ts')),
    )
    .command(
      'upgrade [names..]',
      'Upgrade the packages that the config declares',
      (verb) =>
        verb
          .positional('names', { type: 'string', array: true, describe: 'Only these packages' })
          .options({
            'dry-run': toggle('Show what would move, and change nothing'),
            yes: { ...toggle('Do not ask'), alias: 'y' },
          })
          .example('niwa upgrade --dry-run', 'See the old and new versions')
          .example('niwa upgrade ripgrep', 'Upgrade one; `niwa undo` rolls it back'),
      lazily(() => import('./commands/upgrade.ts')),
    )
    .command(
      'sync',
      "Commit the config's changes, take in the remote's, apply, and push",
      (verb) =>
        verb
          .options({
            yes: { ...toggle('Do not ask'), alias: 'y' },
            'keep-going': toggle('Go on past a failed step, without what needs it'),
          })
          .example('niwa sync', 'See what comes in and goes out, then agree to it'),
      lazily(() => import('./commands/sync.ts')),
    )
    .command(
      'machines',
      'List the machines that have applied this config',
      (verb) => verb.example('niwa machines', 'See which are behind'),
      lazily(() => import('./commands/machines.ts')),
    )
    .command(
      'tag [name]',
      "List this machine's tags, or give it one",
      (verb) =>
        verb
          .positional('name', { type: 'string', describe: 'What niwa.machine.tags will hold' })
          .options({ remove: toggle('Take the tag away') })
          .example('niwa tag work', 'Make niwa.machine.tags.work true here'),
      lazily(() => import('./commands/tag.ts')),
    )
    .command(
      'seal-key <action>',
      'Back up the key that seals secrets into the repo, or restore it',
      (verb) =>
        verb
          .positional('action', { choices: ['backup', 'restore'] as const, demandOption: true })
          .options({ force: toggle('Replace an existing backup or key without asking') })
          .example('niwa seal-key restore', 'Let a second machine open your secrets'),
      lazily(() => import('./commands/seal-key.ts')),
    )
    .command(
      'doctor',
      'Check the journal, the archive, secrets, pins, tools and the watcher',
      (verb) =>
        verb
          .options({ deep: toggle('Also open every secret and sealed copy') })
          .example('niwa doctor', 'Find what is wrong, with its remedy'),
      lazily(() => import('./commands/doctor.ts')),
    )
    .command(
      'export',
      'Describe this machine as a document',
      (verb) =>
        verb
          .options({ markdown: toggle('As Markdown') })
          .example('niwa export --markdown > MACHINE.md', 'Write it down'),
      lazily(() => import('./commands/export.ts')),
    )
    .command(
      'migrate',
      'Rewrite renamed packages and odd domain spellings in the config',
      (verb) => verb.example('niwa migrate', 'Follow a cask to its new name'),
      lazily(() => import('./commands/migrate.ts')),
    )
    .command(
      'uninstall',
      "Remove the watcher and niwa's own files",
      (verb) =>
        verb
          .options({
            purge: toggle('Also delete the journal and the archive'),
            yes: { ...toggle('Do not ask'), alias: 'y' },
          })
          .example('niwa uninstall', 'Leave, keeping all that was applied'),
      lazily(() => import('./commands/uninstall.ts')),
    )
    .command(
      'completion <shell>',
      "Print a shell's completion script",
      (verb) =>
        verb
          .positional('shell', { choices: ['zsh', 'bash', 'fish'] as const, demandOption: true })
          .example('source <(niwa completion zsh)', 'In ~/.zshrc, after compinit'),
      lazily(() => import('./commands/completion.ts')),
    )
    .command(
      'fmt',
      "Format the config's Luau files",
      (verb) => verb.example('niwa fmt', 'Tidy init.luau, the modules and the host files'),
      lazily(() => import('./commands/fmt.ts')),
    )
    .command(
      '$0',
      false,
      (verb) => verb,
      lazily(() => import('./commands/dashboard.ts')),
    );
}
