import type { Machine } from '@niwa/model';
import type { Format } from './format.ts';
import { foldGitName, understandGitValue } from './git-names.ts';
import { JSON_SYNTAX, needsHeading, TOML_SYNTAX, YAML_SYNTAX } from './syntax.ts';
import { isTable } from './values.ts';

const MOST_ENTRIES = 250_000;

export const NESTED_FORMATS: readonly Format[] = [
  {
    kind: 'json',
    syntax: JSON_SYNTAX,
    names: /\.(jsonc?|code-workspace|sublime-settings)$/i,
    load: () => import('./json.ts'),
  },
  {
    kind: 'toml',
    syntax: TOML_SYNTAX,
    mostEntries: MOST_ENTRIES,
    names: /\.toml$/i,
    // A section comes after all the other keys of its table, wherever its line has it.
    isUnordered: (value) => isTable(value) || needsHeading(value),
    load: () => import('./toml.ts'),
  },
  {
    kind: 'yaml',
    syntax: YAML_SYNTAX,
    hasBareNames: true,
    mostEntries: MOST_ENTRIES,
    names: /\.ya?ml$/i,
    load: () => import('./yaml.ts'),
  },
];

export function gitFormat(machine: Machine): Format {
  return {
    kind: 'gitconfig',
    syntax: { ...JSON_SYNTAX, title: "git's config" },
    names: /gitconfig[^/]*$|git\/config[^/]*$/i,
    needs: {
      program: 'git',
      remedy: 'Install git. On a Mac, declare niwa.command_line_tools() before it.',
    },
    mostEntries: MOST_ENTRIES,
    usualFile: '~/.gitconfig',
    load: async () => (await import('./git.ts')).gitParser(machine),
    fold: foldGitName,
    understand: understandGitValue,
  };
}
