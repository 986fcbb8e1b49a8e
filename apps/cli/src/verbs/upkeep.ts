import { toggle } from '../flag-types.ts';
import { type Group, YES } from './group.ts';

/** Looking after niwa's own files and the config's layout. */
export const upkeep: Group = (parser, lazily) =>
  parser
    .command(
      'doctor',
      'Check the journal, the archive, secrets, pins, tools and the watcher',
      (verb) =>
        verb
          .options({ deep: toggle('Also open every secret and sealed copy') })
          .example('niwa doctor', 'Find what is wrong, with its remedy'),
      lazily(() => import('../commands/doctor.ts')),
    )
    .command(
      'export',
      'Describe this machine as a document',
      (verb) =>
        verb
          .options({ markdown: toggle('As Markdown') })
          .example('niwa export --markdown > MACHINE.md', 'Write it down'),
      lazily(() => import('../commands/export.ts')),
    )
    .command(
      'migrate',
      'Rewrite renamed packages and odd domain spellings in the config',
      (verb) => verb.example('niwa migrate', 'Follow a cask to its new name'),
      lazily(() => import('../commands/migrate.ts')),
    )
    .command(
      'uninstall',
      "Remove the watcher and niwa's own files",
      (verb) =>
        verb
          .options({
            purge: toggle('Also delete the journal and the archive'),
            yes: YES,
          })
          .example('niwa uninstall', 'Leave, keeping all that was applied'),
      lazily(() => import('../commands/uninstall.ts')),
    )
    .command(
      'completion <shell>',
      "Print a shell's completion script",
      (verb) =>
        verb
          .positional('shell', { choices: ['zsh', 'bash', 'fish'] as const, demandOption: true })
          .example('source <(niwa completion zsh)', 'In ~/.zshrc, after compinit'),
      lazily(() => import('../commands/completion.ts')),
    )
    .command(
      'fmt',
      "Format the config's Luau files",
      (verb) => verb.example('niwa fmt', 'Tidy init.luau, the modules and the host files'),
      lazily(() => import('../commands/fmt.ts')),
    );
