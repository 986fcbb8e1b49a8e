import { type Finding, HOME, notCarried, type Origin, type Topic } from '@niwa/kind/importing';
import {
  apiValue,
  type Dict,
  field,
  isDict,
  isList,
  JOINED,
  LIMITS,
  mapScalars,
  spelt,
  type Value,
} from '@niwa/model';
import { GLOBAL_DOMAIN, normaliseDomain } from '@niwa/plist';

const DESKTOP =
  /^com\.apple\.(dock|finder|desktopservices|screen|spaces|WindowManager|controlcenter|menuextra|symbolichotkeys|universalaccess|.*(trackpad|mouse))/i;

export interface Domain {
  readonly name: string;
  readonly perHost: boolean;
}

/** A key, and then the entries on the way down from it. */
export type Path = readonly string[];

interface Setting extends Origin {
  readonly domain: Domain;
  readonly path: Path;
  /** Nothing, once it has been deleted. */
  readonly value?: Value;
}

/** The domain that a word names, which may be the path of its file. */
export function domainOf(word: string, perHost: boolean, asRoot: boolean): Domain {
  const [, byHost, file] =
    /^(?:\0|\/Users\/[^/]+)\/Library\/(?:Containers\/[^/]+\/Data\/Library\/)?Preferences\/(ByHost\/)?([^/]+)$/.exec(
      word,
    ) ?? [];
  if (asRoot && !file && !word.startsWith('/'))
    notCarried("with sudo, that changes root's own preferences");
  if (!file && word.includes(HOME)) notCarried('that file is not a preference domain');
  const name = normaliseDomain(
    byHost ? (file ?? '').replace(/\.[\dA-F-]{12,}(\.plist)?$/i, '') : (file ?? word),
  );
  // Scripts get the case of these wrong, which a Mac's disk forgives.
  const known = /^com\.apple\.(dock|finder)$/i.test(name);
  return { name: known ? name.toLowerCase() : name, perHost: perHost || byHost !== undefined };
}

const leadsTo = (outer: Path, inner: Path): boolean =>
  outer.every((name, at) => name === inner[at]);

function child(holder: Value | undefined, name: string): Value | undefined {
  return isList(holder) ? holder[Number(name)] : field(holder, name);
}

/** With `inserting`, an item goes into a list; otherwise it takes the place of one. */
function edited(
  holder: Value | undefined,
  [name, ...deeper]: Path,
  value: Value | undefined,
  inserting: boolean,
): Value | undefined {
  if (name === undefined) return value;
  const inner = edited(child(holder, name), deeper, value, inserting);
  if (isList(holder)) {
    const at = name === '' ? holder.length : Number(name);
    if (!Number.isInteger(at)) notCarried(`"${name}" is not a position in a list`);
    return holder.toSpliced(
      at,
      inserting && deeper.length === 0 ? 0 : 1,
      ...(inner === undefined ? [] : [inner]),
    );
  }
  if (holder === undefined && inner === undefined) return undefined;
  if (holder !== undefined && !isDict(holder))
    notCarried('an earlier line gave that key a value with no entries');
  const { [name]: _, ...others }: Dict = holder ?? {};
  return inner === undefined ? others : { ...holder, [name]: inner };
}

function withHome(text: string): Value {
  const parts = text
    .split(/(\0)/)
    .flatMap((part): Value[] => (part === HOME ? [apiValue('home')] : part ? [part] : []));
  return text.includes(HOME) ? apiValue(JOINED, parts) : text;
}

function topicOf({ name }: Domain): Topic {
  if (name.startsWith('/')) return 'system';
  return name === GLOBAL_DOMAIN || DESKTOP.test(name) ? 'desktop' : 'preferences';
}

/** What a script's preference commands come to in the end: a later write wins, as it would. */
export class Settings {
  /** By domain and key, in order of first mention. */
  readonly #byKey = new Map<string, Setting[]>();
  readonly #expected: Setting[] = [];
  readonly #erased: Finding[] = [];

  /** What the script has left at a path, if it has said: the whole of it, or that it is gone. */
  known(domain: Domain, path: Path): { value?: Value } | undefined {
    const owner = this.#under(domain, path).find((setting) => leadsTo(setting.path, path));
    return owner && { value: path.slice(owner.path.length).reduce(child, owner.value) };
  }

  /** A dictionary that is added only if it is missing. Owning it would wipe out what is in it. */
  expectEntries(origin: Origin, domain: Domain, path: Path): void {
    this.#expected.push({ ...origin, domain, path });
  }

  /** With no value, deletes it. */
  write(origin: Origin, domain: Domain, path: Path, value?: Value, inserting = false): void {
    if (path.length > LIMITS.nesting) notCarried(`it nests deeper than ${LIMITS.nesting} levels`);
    if (path.some((name) => name.includes(HOME))) notCarried('its key holds the home folder');
    if (value !== undefined && spelt(value) === undefined)
      notCarried('a config cannot say its value');
    const settings = this.#under(domain, path);
    const owner = settings.find((setting) => leadsTo(setting.path, path));
    const replaced = owner ? [owner] : settings.filter((setting) => leadsTo(path, setting.path));
    const setting: Setting = {
      ...origin,
      above: [...replaced.flatMap(({ above = [] }) => above), ...(origin.above ?? [])],
      beside: origin.beside ?? owner?.beside,
      domain,
      path: owner?.path ?? path,
      value: owner ? edited(owner.value, path.slice(owner.path.length), value, inserting) : value,
    };
    const kept = settings.flatMap((each) =>
      each === replaced[0] ? setting : replaced.includes(each) ? [] : each,
    );
    this.#byKey.set(keyOf(domain, path), replaced.length > 0 ? kept : [...kept, setting]);
  }

  /** What the script wrote to a domain that it now deletes whole is not what it means to leave. */
  erase(domain: Domain): void {
    for (const [key, settings] of this.#byKey) {
      if (!settings.some(({ path }) => keyOf(domain, path) === key)) continue;
      this.#byKey.delete(key);
      for (const { domain: _, path, value, ...origin } of settings) {
        this.#erased.push({
          ...origin,
          topic: topicOf(domain),
          reason: 'a later line deletes its whole domain',
        });
      }
    }
  }

  findings(): Finding[] {
    const spellings = new Map<string, string>();
    const unfilled = this.#expected.map(({ domain, path, ...origin }): Finding => {
      const filled = this.#under(domain, path).some((setting) => leadsTo(path, setting.path));
      const reason = filled ? undefined : 'niwa makes a dictionary only to put an entry in it';
      return { ...origin, topic: topicOf(domain), reason };
    });
    const written = [...this.#byKey.values()]
      .flat()
      .map(({ domain, path, value, ...origin }): Finding => {
        const name = spellings.get(domain.name.toLowerCase()) ?? domain.name;
        spellings.set(name.toLowerCase(), name);
        const said = value === undefined ? apiValue('absent') : (spelt(value) ?? value);
        const fields = {
          [path.at(-1) ?? '']: mapScalars(said, (each) =>
            typeof each === 'string' ? withHome(each) : each,
          ),
        };
        const options = {
          ...(domain.perHost && { current_host: true }),
          ...(path.length > 1 && { within: path.slice(0, -1) }),
        };
        return {
          ...origin,
          topic: topicOf(domain),
          form: { call: 'defaults', args: [name], fields, options, shared: true },
        };
      });
    return [...written, ...unfilled, ...this.#erased];
  }

  #under(domain: Domain, path: Path): Setting[] {
    return this.#byKey.get(keyOf(domain, path)) ?? [];
  }
}

function keyOf({ name, perHost }: Domain, [key]: Path): string {
  return JSON.stringify([name.toLowerCase(), perHost, key]);
}
