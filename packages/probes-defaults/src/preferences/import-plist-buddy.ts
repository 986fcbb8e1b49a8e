import { type Invocation, notCarried, nth, type Origin } from '@niwa/kind/importing';
import { isList, type Value } from '@niwa/model';
import { typed } from './import-defaults.ts';
import { type Domain, domainOf, type Settings } from './import-settings.ts';

const WORD = /(?:"[^"]*"|'[^']*'|\\.|[^\s"'\\])+/gs;

function unquoted(word: string): string {
  return word.replace(
    /"([^"]*)"|'([^']*)'|\\(.)/gs,
    (_, double, single, escaped) => double ?? single ?? escaped,
  );
}

/** `Set` keeps the type that the entry has, which only the Mac knows unless the script gave it. */
function likely(word: string, old: Value | undefined): Value {
  if (typeof old === 'string') return word;
  if (/^(true|false|yes|no)$/i.test(word)) return typed('bool', word);
  return /^-?\d{1,15}(\.\d+)?$/.test(word)
    ? typed(word.includes('.') ? 'real' : 'integer', word)
    : word;
}

function perform(command: string, origin: Origin, domain: Domain, settings: Settings): void {
  const [verb = '', place = '', ...words] = (command.match(WORD) ?? []).map(unquoted);
  const path = place.replace(/^:/, '').split(':');
  if (/^(print|save|exit)$/i.test(verb)) return;
  if (!/^(set|add|delete)$/i.test(verb)) notCarried(`niwa has nothing for PlistBuddy's "${verb}"`);

  // Hot keys go by numbers. Any other small number is likely to be a position.
  const position = path.findIndex(
    (name, at) => /^\d?$/.test(name) && path[at - 1] !== 'AppleSymbolicHotKeys',
  );
  if (position >= 0 && !settings.known(domain, path.slice(0, position))) {
    notCarried('it changes one item of a list that the script does not give');
  }
  const known = settings.known(domain, path);
  const [type = '', ...text] = words;
  if (/^delete$/i.test(verb)) {
    settings.write(origin, domain, path);
  } else if (/^set$/i.test(verb)) {
    settings.write(origin, domain, path, likely(words.join(' '), known?.value));
  } else if (
    known?.value !== undefined &&
    !isList(settings.known(domain, path.slice(0, -1))?.value)
  ) {
    notCarried('an earlier line gave that entry, so PlistBuddy would not have added it');
  } else if (type === 'dict' && !known) {
    settings.expectEntries(origin, domain, path);
  } else if (type === 'array' && !known) {
    notCarried('it adds to a list that the script does not give');
  } else {
    const word = text
      .join(' ')
      .replace(/^[01]$/, (digit) => (type === 'bool' ? String(digit === '1') : digit));
    const container = (type === 'dict' && {}) || (type === 'array' && []);
    const value =
      container || (type === 'data' ? new TextEncoder().encode(word) : typed(type, word));
    settings.write(origin, domain, path, value, true);
  }
}

export function plistBuddy({ args, asRoot, origin }: Invocation, settings: Settings): void {
  const commands = args.filter((_, at) => args[at - 1] === '-c');
  const file = args.find((word, at) => !word.startsWith('-') && args[at - 1] !== '-c') ?? '';
  if (commands.length === 0 || !/^[\0/]/.test(file))
    notCarried('it names no command or no preference file');
  const domain = domainOf(file, false, asRoot);
  for (const [at, command] of commands.entries())
    perform(command, nth(origin, at), domain, settings);
}
