import type { EntryReader, Importer, Line } from '@niwa/kind/importing';
import { brewVerb, plainName } from '../homebrew/importing.ts';

const formula = (name: string): Line => ({
  topic: 'cli',
  form: { call: 'brew.formula', args: [], item: plainName(name) },
});
const cask = (name: string): Line => ({
  topic: 'apps',
  form: { call: 'brew.cask', args: [], item: plainName(name) },
});

/** Homebrew trusts a package that is installed by its full name. */
const reading =
  (lineFor: (name: string) => Line): EntryReader['read'] =>
  ({ name }) => ({ lines: [lineFor(name)], known: name.includes('/') ? ['trusted'] : [] });

export default (): Importer => ({
  commands: { brew: brewVerb('install', (names, isCask) => names.map(isCask ? cask : formula)) },
  entries: { brew: { read: reading(formula) }, cask: { macOnly: true, read: reading(cask) } },
});
