import {
  type EntryReader,
  HOME,
  type Importer,
  type Line,
  needless,
  splitFlags,
  type Translator,
  without,
} from '@niwa/kind/importing';
import { type Dict, isDict, isList } from '@niwa/model';
import { brewVerb, plainName } from '../homebrew/importing.ts';
import { isBarred, KINDS } from './calls.ts';
import type { PackageType } from './package.ts';

function lineFor(
  type: PackageType,
  written: string,
  options: readonly string[],
  more: Dict = {},
): Line {
  const name = plainName(written);
  const args = options.filter((arg) => arg !== '--appdir=/Applications');
  const fields = { ...more, ...(args.length > 0 && { args }) };
  const what = Object.keys(fields).length > 0 ? { fields: { name, ...fields } } : { item: name };
  return {
    topic: type === 'cask' ? 'apps' : 'cli',
    form: { call: KINDS[type], args: [], ...what },
  };
}

const install = brewVerb('install', (names, flags, isCask) => {
  const args = [...flags].filter(
    (flag) => flag.startsWith('--') && !isBarred(flag) && flags.delete(flag),
  );
  const options = args.map((arg) => arg.replace(`=${HOME}`, '=~'));
  return names.map((name) => lineFor(isCask ? 'cask' : 'formula', name, options));
});

const brew: Translator = (invocation) => {
  const [verb = '', name] = splitFlags(invocation.args).words;
  const isUpkeep =
    /^(update|cleanup|doctor)$/.test(verb) || (verb === 'upgrade' && name === undefined);
  return isUpkeep
    ? needless('it is upkeep, and says nothing of what is installed')
    : install(invocation);
};

/** Homebrew trusts a package that is installed by its full name. */
function entryOf(
  type: PackageType,
  name: string,
  args: readonly string[],
  more?: Dict,
): ReturnType<EntryReader['read']> {
  const line = lineFor(
    type,
    name,
    args.filter((arg) => !isBarred(arg)),
    more,
  );
  const known = ['args', ...Object.keys(more ?? {}), ...(name.includes('/') ? ['trusted'] : [])];
  return { lines: without([line], args.filter(isBarred)), known };
}

const formula: EntryReader = {
  read({ name, options: { args, link } }) {
    const flags = isList(args) ? args.map((arg) => `--${String(arg)}`) : [];
    if (link === 'overwrite') flags.push('--overwrite');
    return entryOf('formula', name, flags, link === undefined ? {} : { link: link !== false });
  },
};

const cask: EntryReader = {
  macOnly: true,
  read({ name, options: { args }, caskArgs }) {
    // brew takes `_` for `-` in an option's name.
    const flags = Object.entries({ ...caskArgs, ...(isDict(args) && args) }).flatMap(
      ([key, value]) =>
        value === false
          ? []
          : `--${key.replaceAll('_', '-')}${value === true ? '' : `=${String(value)}`}`,
    );
    return entryOf('cask', name, flags);
  },
};

export default (): Importer => ({ commands: { brew }, entries: { brew: formula, cask } });
