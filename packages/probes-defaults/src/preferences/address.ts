import { parseIdentity } from '@niwa/identity';
import { type Dict, field, type Identity, isDict, NiwaError, type Value } from '@niwa/model';
import { BY_HOST, isPerHost, nameOf } from './domain.ts';

export const KINDS = [
  'defaults',
  'defaults.host',
  'defaults.entry',
  'defaults.host.entry',
] as const;

/** One preference: a key in a domain, or an entry in the dictionaries below that key. */
export interface Address {
  readonly domain: string;
  /** The key, and then the name of each entry on the way down. */
  readonly path: readonly [string, ...string[]];
}

export function kindOf({ domain, path }: Address): string {
  return `defaults${isPerHost(domain) ? '.host' : ''}${path.length > 1 ? '.entry' : ''}`;
}

/** An entry's path is a JSON Pointer. */
export function keyOf({ domain, path }: Address): string {
  const pointer = path.map((name) => `/${name.replaceAll('~', '~0').replaceAll('/', '~1')}`);
  return `${nameOf(domain)}:${path.length > 1 ? pointer.join('') : path[0]}`;
}

/** A domain holds no colon; a preference's name may. */
export function addressOf({ kind, key }: { kind: string; key: string }): Address {
  const [domain = '', ...rest] = key.split(':');
  const name = rest.join(':');
  const [first = '', ...inner] = kind.endsWith('.entry')
    ? name
        .split('/')
        .slice(1)
        .map((part) => part.replaceAll('~1', '/').replaceAll('~0', '~'))
    : [name];
  return { domain: kind.includes('.host') ? BY_HOST + domain : domain, path: [first, ...inner] };
}

/** Nothing, for an identity that is no preference's. */
export function addressIn(identity: Identity): Address | undefined {
  const parsed = parseIdentity(identity);
  return KINDS.some((kind) => kind === parsed.kind) ? addressOf(parsed) : undefined;
}

export function valueAt(values: Value | undefined, path: readonly string[]): Value | undefined {
  return path.reduce(field, values);
}

/** How many of the dictionaries above an entry are not there. Throws if something else is. */
export function missingDictionaries(values: Dict, path: readonly string[]): number {
  const above = path.slice(0, -1).map((_, depth) => valueAt(values, path.slice(0, depth + 1)));
  const other = above.findIndex((value) => value !== undefined && !isDict(value));
  if (other < 0) return above.filter((value) => value === undefined).length;
  throw new NiwaError('machine', {
    message: `${path.slice(0, other + 1).join(' › ')} is not a dictionary, so it has no entries`,
    remedy: 'Declare that value whole, or let `niwa pull` do it.',
  });
}

/**
 * `holder` with one entry below it set or taken out, and all its siblings as they were. Of the
 * dictionaries above that entry, the `spare` innermost go too if they are left empty.
 */
export function withEntry(
  holder: Value | undefined,
  [name, ...deeper]: readonly string[],
  value: Value | undefined,
  spare = 0,
): Value | undefined {
  if (name === undefined) return value;
  const entries = new Map(Object.entries(isDict(holder) ? holder : {}));
  const inner = withEntry(entries.get(name), deeper, value, spare);
  if (inner === undefined) entries.delete(name);
  else entries.set(name, inner);
  const goes = entries.size === 0 && (holder === undefined || deeper.length < spare);
  return goes ? undefined : Object.fromEntries(entries);
}
