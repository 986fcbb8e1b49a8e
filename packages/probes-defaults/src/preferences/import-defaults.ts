import { type Invocation, notCarried, nth } from '@niwa/kind/importing';
import { integer, isList, real, type Value } from '@niwa/model';
import { PlistError, parseOldStyle, parsePlist, unescapeOldStyle } from '@niwa/plist';
import { domainOf, type Settings } from './import-settings.ts';

const refused = (what: string): never => notCarried(`${what}, so it would not have worked`);

/** A word as a value of a type that `defaults` or PlistBuddy names. */
export function typed(type: string, word: string): Value {
  const not = (what: string): never => refused(`"${word}" is not ${what}`);
  switch (type) {
    case 'string':
      return word;
    case 'int':
    case 'integer':
      // Like C's atoi, `defaults` reads digits for as long as there are any.
      return integer(BigInt(/^\s*([+-]?\d{1,19})/.exec(word)?.[1] ?? not('a number')));
    case 'float':
    case 'real':
      return Number.isFinite(Number.parseFloat(word))
        ? real(Number.parseFloat(word))
        : not('a number');
    case 'bool':
    case 'boolean':
      return /^(true|yes|false|no)$/i.test(word) ? /^[ty]/i.test(word) : not('true or false');
    case 'data':
      return /^([\da-f]{2})*$/i.test(word)
        ? new Uint8Array(Buffer.from(word, 'hex'))
        : not('hexadecimal');
    case 'date': {
      const [, day, time, zone] =
        /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d:\d\d) ?(Z|[+-]\d\d:?\d\d)$/.exec(word) ?? [];
      const date = new Date(`${day}T${time}${zone?.replace(/(\d\d):?(\d\d)/, '$1:$2')}`);
      return Number.isNaN(date.getTime())
        ? notCarried('its date is not a full one with a time zone')
        : date;
    }
    default:
      return refused(`"${type}" is not a type`);
  }
}

/** With no type, a word is a property list if it opens like one, and otherwise a string. */
function untyped(word: string): Value {
  try {
    if (/^\s*<(?![\da-f\s]*>\s*$)/i.test(word)) return parsePlist(word);
    return /^\s*[({<"]/.test(word) ? parseOldStyle(word) : unescapeOldStyle(word);
  } catch (error) {
    if (!(error instanceof PlistError)) throw error;
    return refused('its value is not a property list');
  }
}

/** Each value is a word, or a type and a word. */
function valuesOf(words: readonly string[]): Value[] {
  const rest = words.values();
  return Array.from(rest, (word) =>
    /^-[a-z]+$/.test(word)
      ? typed(word.slice(1), rest.next().value ?? refused(`${word} has no value`))
      : untyped(word),
  );
}

function pairsOf(words: readonly string[]): [string, Value][] {
  const rest = valuesOf(words).values();
  return Array.from(rest, (name) => [
    String(name),
    rest.next().value ?? refused(`"${name}" has no value`),
  ]);
}

export function defaults({ args, asRoot, origin }: Invocation, settings: Settings): void {
  const perHost = args[0] === '-currentHost';
  const [verb, name = '', key, ...words] = args.slice(perHost ? 1 : 0);
  if (verb !== 'write' && verb !== 'delete')
    notCarried(`niwa has nothing for \`defaults ${verb ?? ''}\``);
  if (name === '-app') notCarried("it names an app, and only a Mac knows that app's domain");
  const domain = domainOf(name, perHost, asRoot);
  if (key === undefined && verb === 'delete') settings.erase(domain);
  if (key === undefined) notCarried('it names no key, and niwa never erases a whole domain');
  if (verb === 'delete') {
    settings.write(origin, domain, [key]);
    return;
  }
  if (/^-(string|int|integer|float|bool|boolean|data|date|array|dict)(-add)?$/.test(key))
    refused('it names no key');
  if (words.length === 0) notCarried('it replaces a whole domain, which niwa never does');

  const [flag, ...items] = words;
  if (flag === '-dict-add') {
    for (const [at, [entry, value]] of pairsOf(items).entries()) {
      settings.write(nth(origin, at), domain, [key, entry], value);
    }
  } else if (flag === '-array-add') {
    const { value = [] } =
      settings.known(domain, [key]) ??
      notCarried('it adds to a list that the script does not give');
    settings.write(
      origin,
      domain,
      [key],
      [...(isList(value) ? value : refused('that key is no list')), ...valuesOf(items)],
    );
  } else if (flag === '-array' || flag === '-dict') {
    settings.write(
      origin,
      domain,
      [key],
      flag === '-dict' ? Object.fromEntries(pairsOf(items)) : valuesOf(items),
    );
  } else {
    const [value, extra] = valuesOf(words);
    settings.write(
      origin,
      domain,
      [key],
      extra === undefined ? value : refused('it gives two values'),
    );
  }
}
