import { GET_API, NEW_INBOX, renderPassages } from '@niwa/config-edit';
import { parseLockfile, serializeLockfile } from '@niwa/lockfile';
import { groupBy } from '@niwa/model';
import type { Proposal } from '@niwa/reconcile/engine';

/** The modules that niwa makes, in the order in which they load. */
export const MODULES: Readonly<Record<string, string>> = {
  base: 'What a new machine needs before anything else.',
  cli: 'Command-line tools.',
  apps: 'Applications.',
  shell: 'The shell and its dotfiles.',
  dotfiles: 'Files and folders in the home folder.',
  dev: 'Languages and editors. The luau-lsp formula gives yours completion for this config.',
  desktop:
    'The Dock, the Finder and other preferences. `niwa capture` finds the key for a setting.',
  preferences: "Apps' own preferences.",
  system: 'Settings of the whole machine.',
  services: 'What runs in the background.',
};

const STARTERS = ['base', 'cli', 'apps', 'shell', 'dev', 'desktop', 'system', 'services'];

function luauFile(comment: string, ...statements: readonly string[]): string {
  return `${[`--!strict\n-- ${comment}\n${GET_API}`, ...statements].join('\n\n')}\n`;
}

export function moduleHead(name: string, ...statements: readonly string[]): string {
  return luauFile(MODULES[name] ?? name, ...statements);
}

export function entryFile(modules: readonly string[]): string {
  return luauFile(
    'What this Mac should be. `niwa plan` shows what differs, and `niwa apply` makes it so.',
    modules.map((name) => `require("@self/modules/${name}")`).join('\n'),
    "-- Loads hosts/<this machine's name>.luau.\nniwa.host()",
  );
}

function statementsOf(proposals: readonly Proposal[]): string[] {
  const passages = proposals.flatMap(
    ({ rewrite }) => rewrite?.forms.slice(0, 1).map((form) => ({ form })) ?? [],
  );
  return passages.length > 0 ? [renderPassages(passages)] : [];
}

/** The files of a new config that says what a scan found, by their paths in the repo. */
export function starterFiles(
  scan: readonly Proposal[],
  machineName: string,
  typesFolder: string,
): Map<string, string> {
  const found = groupBy(scan, ({ module }) => module);
  const luaurc = { languageMode: 'strict', aliases: { niwa: typesFolder, self: '.' } };
  const files = new Map([
    ['.luaurc', `${JSON.stringify(luaurc, null, 2)}\n`],
    ['niwa.lock', serializeLockfile(parseLockfile())],
    ['modules/inbox.luau', NEW_INBOX],
    ...STARTERS.map((name): [string, string] => [
      `modules/${name}.luau`,
      moduleHead(name, ...statementsOf(found.get(name) ?? [])),
    ]),
  ]);
  if (/^[^/]+$/.test(machineName)) {
    files.set(
      `hosts/${machineName}.luau`,
      luauFile('Only for this machine. What it declares overrides the modules.'),
    );
  }
  // Last, so that an init that is cut short leaves no config that only half exists.
  return files.set('init.luau', entryFile([...STARTERS, 'inbox']));
}
