import {
  type Dict,
  ensureFolder,
  field,
  groupBy,
  isDict,
  type Machine,
  mapEntries,
  readText,
  replaceFile,
  type Sighting,
  tag,
  untag,
  type Value,
  type Writer,
} from '@niwa/model';
import { isChurn } from './churn.ts';
import { APPS_KEY } from './dock-apps.ts';
import {
  addressOf,
  DOCK,
  FINDER,
  GLOBAL,
  hasContainer,
  isDomain,
  keyOf,
  normaliseDomain,
  plistOf,
} from './domain.ts';
import { readPlist, type Store } from './store.ts';
import { SUGARS } from './sugar.ts';
import { sayable } from './to-source.ts';
import { agrees } from './values.ts';

/** The domains that System Settings writes, which pull looks over unasked. */
const KNOWN_DOMAINS = [
  GLOBAL,
  DOCK,
  FINDER,
  ...[
    'AppleMultitouchTrackpad',
    'WindowManager',
    'screencapture',
    'symbolichotkeys',
    'controlcenter',
  ].map((name) => `com.apple.${name}`),
];

/** Beside the fields of `niwa.dock` and `niwa.finder`, what a new config starts with. */
const STARTER_KEYS = [
  `${DOCK}:orientation`,
  `${DOCK}:show-recents`,
  `${FINDER}:ShowPathbar`,
  `${FINDER}:ShowStatusBar`,
  `${GLOBAL}:AppleShowAllExtensions`,
  `${GLOBAL}:InitialKeyRepeat`,
  `${GLOBAL}:KeyRepeat`,
  `${GLOBAL}:com.apple.swipescrolldirection`,
];

const READS_AT_ONCE = 8;

/** niwa 0.1 kept data and dates as debug text, and integers that JSON cannot hold. Neither is a setting. */
function untagged(stored: Value): Value {
  const text = JSON.stringify(stored);
  return /"Str":"(Data|Date|Uid)\(|"Int":-?\d{16}/.test(text) && !text.includes('tile-data')
    ? new Uint8Array()
    : untag(stored);
}

/** Domains by name. One that could not be read is left out, and so never looks emptied. */
type Snapshot = ReadonlyMap<string, Dict>;

/** What a domain holds that a person could have chosen and a config could say. */
function settingsOf(domain: string, values: Dict): Dict {
  return Object.fromEntries(
    Object.entries(values).flatMap(([name, value]) => {
      const said = isChurn(domain, name, values) ? undefined : sayable({ domain, name }, value);
      return said === undefined ? [] : [[name, said]];
    }),
  );
}

function differences(before: Snapshot, after: Snapshot): Sighting[] {
  return [...after].flatMap(([domain, values]) => {
    const earlier = before.get(domain);
    if (!earlier) return [];
    const [was, is] = [settingsOf(domain, earlier), settingsOf(domain, values)];
    return Object.keys({ ...was, ...is })
      .sort()
      .flatMap((name): Sighting[] => {
        const address = { domain, name };
        const value = field(values, name);
        const unsayable = value !== undefined && field(is, name) === undefined;
        if (unsayable || isChurn(domain, name, values) || agrees(address, field(was, name), value))
          return [];
        return [
          { key: keyOf(address), actual: value === undefined ? undefined : { spec: { value } } },
        ];
      });
  });
}

/** Finds the settings that a person has changed: since the baseline, or since a moment ago. */
export class Changes {
  readonly #machine: Machine;
  readonly #store: Store;
  readonly #file: string;

  constructor(machine: Machine, store: Store) {
    this.#machine = machine;
    this.#store = store;
    this.#file = `${machine.paths.state}/baseline.json`;
  }

  async sinceBaseline(): Promise<Sighting[]> {
    const baseline = this.#baseline();
    const domains = KNOWN_DOMAINS.filter((domain) => baseline.has(domain));
    return differences(baseline, await this.#snapshot(domains));
  }

  async starters(): Promise<Sighting[]> {
    const now = await this.#snapshot([DOCK, FINDER, GLOBAL]);
    // The Dock's apps are left out: a tile of an app that has gone would be pending at once.
    const keys = [...SUGARS.keys(), ...STARTER_KEYS].filter((key) => key !== `${DOCK}:${APPS_KEY}`);
    return keys.flatMap((key) => {
      const { domain, name } = addressOf(key);
      const value = field(now.get(domain), name);
      return value === undefined ? [] : { key, actual: { spec: { value } }, module: 'desktop' };
    });
  }

  /** Starts the baseline of any known domain that has none, and moves these keys up to date. */
  async advance(keys: readonly string[], writer: Writer): Promise<void> {
    const baseline = new Map(this.#baseline());
    const moved = groupBy(keys.map(addressOf), ({ domain }) => domain);
    const due = KNOWN_DOMAINS.filter((domain) => !baseline.has(domain) || moved.has(domain));
    const now = await this.#snapshot(due);
    if (now.size === 0) return;

    for (const [domain, values] of now) {
      const [earlier, current] = [baseline.get(domain), settingsOf(domain, values)];
      const names = new Set(moved.get(domain)?.map(({ name }) => name));
      const entries = [
        ...Object.entries(earlier ?? current).filter(([name]) => !names.has(name)),
        ...Object.entries(current).filter(([name]) => names.has(name)),
      ];
      baseline.set(domain, Object.fromEntries(entries));
    }
    const domains = mapEntries(Object.fromEntries(baseline), (values) => mapEntries(values, tag));
    ensureFolder(this.#machine.files, writer.files, this.#machine.paths.state, 0o700);
    await replaceFile(writer.files, this.#file, JSON.stringify({ domains }, null, 2), 0o600);
  }

  /** Every domain outside a container, with those that are named and those that are declared. */
  async watch(
    named: readonly string[],
    declared: readonly string[],
  ): Promise<() => Promise<Sighting[]>> {
    const { files, paths } = this.#machine;
    const domains = (): Set<string> => {
      const saved = files
        .list(`${paths.home}/Library/Preferences`)
        .flatMap(({ name }) => (name.endsWith('.plist') ? normaliseDomain(name) : []));
      const open = [
        ...KNOWN_DOMAINS,
        ...saved,
        ...declared.map((key) => addressOf(key).domain),
      ].filter((domain) => !hasContainer(this.#machine, domain));
      return new Set([...open, ...named.map(normaliseDomain)].filter(isDomain));
    };
    const first = domains();
    const before = await this.#snapshot(first);
    return async () => {
      const all = new Set([...first, ...domains()]);
      for (const domain of all) if (!first.has(domain)) before.set(domain, {});
      return differences(before, await this.#snapshot(all));
    };
  }

  /** An empty domain may be one that was reset or never synced, which is nobody's choice of a key. */
  async hasVanished(domain: string, declaredKeys: number): Promise<boolean> {
    if (Object.keys(await this.#store.read(domain)).length > 0) return false;
    const lost = Math.max(declaredKeys, Object.keys(this.#baseline().get(domain) ?? {}).length);
    return lost > 1 || !this.#machine.files.follow(plistOf(this.#machine, domain));
  }

  async #snapshot(domains: Iterable<string>): Promise<Map<string, Dict>> {
    const names = [...domains].filter(
      (domain) => !this.#machine.unattended || !hasContainer(this.#machine, domain),
    );
    const read = new Map<string, Dict>();
    const queue = names.values();
    const work = async (): Promise<void> => {
      for (const domain of queue) {
        try {
          readPlist(this.#machine, domain, plistOf(this.#machine, domain));
          read.set(domain, await this.#store.read(domain));
        } catch {
          // Nothing is proposed for a domain that cannot be read.
        }
      }
    };
    await Promise.all(Array.from({ length: READS_AT_ONCE }, work));
    return new Map([...read].sort(([a], [b]) => names.indexOf(a) - names.indexOf(b)));
  }

  /** It is only a point of comparison, so one that cannot be read is started again. */
  #baseline(): Snapshot {
    try {
      const domains = field(
        JSON.parse(readText(this.#machine.files, this.#file) ?? '{}'),
        'domains',
      );
      const entries = Object.entries(isDict(domains) ? domains : {});
      const stored = (values: Value): Dict => (isDict(values) ? mapEntries(values, untagged) : {});
      return new Map(
        entries.map(([domain, values]) => [domain, settingsOf(domain, stored(values))]),
      );
    } catch {
      return new Map();
    }
  }
}
