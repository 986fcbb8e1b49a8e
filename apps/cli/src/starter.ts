import { GET_API, NEW_INBOX, renderStatement } from '@niwa/config-edit';
import { parseLockfile, serializeLockfile } from '@niwa/lockfile';
import { type Form, groupBy } from '@niwa/model';
import type { Proposal } from '@niwa/reconcile';

/** The modules of a new config, in the order in which they load. */
const MODULES: Readonly<Record<string, string>> = {
  cli: 'Command-line tools.',
  apps: 'Applications.',
  shell: 'The shell and its dotfiles.',
  dev: 'Languages and editors. The luau-lsp formula gives yours completion for this config.',
  desktop:
    'The Dock, the Finder and other preferences. `niwa capture` finds the key for a setting.',
  system: 'Settings of the whole machine.',
  services: 'What runs in the background.',
};

function luauFile(comment: string, ...statements: readonly string[]): string {
  return `${[`--!strict\n-- ${comment}\n${GET_API}`, ...statements].join('\n\n')}\n`;
}

/** One statement for each list or table that several resources can share. */
function statementsOf(proposals: readonly Proposal[]): string[] {
  const forms = proposals.flatMap(({ rewrite }) => rewrite?.forms[0] ?? []);
  const calls = groupBy(forms, ({ call, args }: Form) => JSON.stringify([call, args]));
  return [...calls.values()].flatMap(([first, ...rest]) =>
    first ? renderStatement([{ ...first, shared: first.shared || rest.length > 0 }, ...rest]) : [],
  );
}

/** The files of a new config that says what a scan found, by their paths in the repo. */
export function starterFiles(
  scan: readonly Proposal[],
  machineName: string,
  typesFolder: string,
): Map<string, string> {
  const found = groupBy(scan, ({ module }) => module);
  const requires = [...Object.keys(MODULES), 'inbox'].map(
    (name) => `require("@self/modules/${name}")`,
  );
  const luaurc = { languageMode: 'strict', aliases: { niwa: typesFolder, self: '.' } };
  const files = new Map([
    ['.luaurc', `${JSON.stringify(luaurc, null, 2)}\n`],
    ['niwa.lock', serializeLockfile(parseLockfile())],
    ['modules/inbox.luau', NEW_INBOX],
    ...Object.entries(MODULES).map(([name, comment]): [string, string] => [
      `modules/${name}.luau`,
      luauFile(comment, ...statementsOf(found.get(name) ?? [])),
    ]),
  ]);
  if (/^[^/]+$/.test(machineName)) {
    files.set(
      `hosts/${machineName}.luau`,
      luauFile('Only for this machine. What it declares overrides the modules.'),
    );
  }
  // Last, so that an init that is cut short leaves no config that only half exists.
  return files.set(
    'init.luau',
    luauFile(
      'What this Mac should be. `niwa plan` shows what differs, and `niwa apply` makes it so.',
      requires.join('\n'),
      "-- Loads hosts/<this machine's name>.luau.\nniwa.host()",
    ),
  );
}
