import {
  type Finding,
  notCarried,
  type Origin,
  overridden,
  type Topic,
  withFacts,
} from '@niwa/kind/importing';
import {
  allOf,
  apiValue,
  type Condition,
  canCoincide,
  type Dict,
  field,
  given,
  isDict,
  isList,
  LIMITS,
  not,
  spelt,
  type Value,
} from '@niwa/model';
import { GLOBAL_DOMAIN, normaliseDomain } from '@niwa/plist';

const DESKTOP =
  /^com\.apple\.(dock|finder|desktopservices|screen|spaces|WindowManager|controlcenter|menuextra|symbolichotkeys|universalaccess|.*(trackpad|mouse))/i;

const MOST_VARIANTS = 32;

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
  if (!file && withFacts(word) !== word) notCarried('that file is not a preference domain');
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

  /** The machines on which the command in hand runs. */
  when: Condition = true;

  /** What the script has left at a path, if it has said: the whole of it, or that it is gone. */
  known(domain: Domain, path: Path): { value?: Value } | undefined {
    const owner = this.#under(domain, path).find(
      (setting) => leadsTo(setting.path, path) && canCoincide(setting.when, this.when),
    );
    if (owner && given(this.when, owner.when ?? true) !== true)
      notCarried('it builds on a value that only some machines are given');
    return owner && { value: path.slice(owner.path.length).reduce(child, owner.value) };
  }

  /** Leaves a key to another line, which says all of it. */
  release(domain: Domain, key: string): void {
    const kept = this.#under(domain, [key]).flatMap((setting) => overridden(setting, this.when));
    this.#byKey.set(keyOf(domain, [key]), kept);
  }

  /** A dictionary that is added only if it is missing. Owning it would wipe out what is in it. */
  expectEntries(origin: Origin, domain: Domain, path: Path): void {
    this.#expected.push({ ...origin, domain, path });
  }

  /** With no value, deletes it. */
  write(origin: Origin, domain: Domain, path: Path, value?: Value, inserting = false): void {
    if (path.length > LIMITS.nesting) notCarried(`it nests deeper than ${LIMITS.nesting} levels`);
    if (path.some((name) => withFacts(name) !== name))
      notCarried('its key holds the path of a folder');
    if (value !== undefined && spelt(value) === undefined)
      notCarried('a config cannot say its value');
    const fresh: Setting = { ...origin, domain, path, value };
    let [unsaid, comments]: [Condition, readonly string[]] = [this.when, []];
    const settings = this.#under(domain, path).flatMap((old): Setting[] => {
      const isOwner = old.path.length < path.length && leadsTo(old.path, path);
      if (!(isOwner || leadsTo(path, old.path)) || !canCoincide(old.when, this.when)) return [old];
      const left = overridden(old, this.when);
      const above = left.length > 0 ? [] : (old.above ?? []);
      if (!isOwner) {
        comments = [...comments, ...above];
        return left;
      }
      unsaid = allOf(unsaid, not(old.when ?? true));
      return left.concat({
        ...fresh,
        above: [...above, ...(origin.above ?? [])],
        beside: origin.beside ?? old.beside,
        when: allOf(old.when ?? true, this.when),
        path: old.path,
        value: edited(old.value, path.slice(old.path.length), value, inserting),
      });
    });
    if (new Set(settings.map(({ when }) => JSON.stringify(when))).size > MOST_VARIANTS)
      notCarried('its key differs between too many sorts of machine');
    if (unsaid !== false)
      settings.push({ ...fresh, above: [...comments, ...(origin.above ?? [])], when: unsaid });
    this.#byKey.set(keyOf(domain, path), settings);
  }

  /** What the script wrote to a domain that it now deletes whole is not what it means to leave. */
  erase(domain: Domain): void {
    for (const [key, settings] of this.#byKey) {
      if (!settings.some(({ path }) => keyOf(domain, path) === key)) continue;
      this.#byKey.set(
        key,
        settings.flatMap((setting) => overridden(setting, this.when)),
      );
      const gone = settings.filter((setting) => overridden(setting, this.when).length === 0);
      for (const { domain: _, path, value, ...origin } of gone) {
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
        const fields = { [path.at(-1) ?? '']: withFacts(said) };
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
