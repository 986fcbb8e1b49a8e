import {
  type Claim,
  type CredentialScan,
  type Dict,
  groupBy,
  isDict,
  isGuarded,
  type Machine,
  type Sighting,
  type Value,
  type Writer,
} from '@niwa/model';
import { normaliseDomain } from '@niwa/plist';
import { type Address, addressOf, valueAt, withEntry } from './address.ts';
import { readBaseline, writeBaseline } from './baseline.ts';
import { differences, type Snapshot, settingsOf } from './differences.ts';
import { APPS_KEY } from './dock-apps.ts';
import {
  BY_HOST,
  DOCK,
  FINDER,
  GLOBAL,
  hasContainer,
  isDomain,
  nameOf,
  perHostEnding,
  plistOf,
} from './domain.ts';
import type { Spec } from './spec.ts';
import { readPlist, type Store } from './store.ts';
import { SUGARS } from './sugar.ts';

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
  ...[GLOBAL, 'com.apple.controlcenter', 'com.apple.screensaver'].map((name) => BY_HOST + name),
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

function isBlank(baseline: Snapshot, domain: string): boolean {
  return Object.keys(baseline.get(domain) ?? {}).length === 0;
}

/** Finds the settings that a person has changed: since the baseline, or since a moment ago. */
export class Changes {
  readonly #machine: Machine;
  readonly #store: Store;
  /** Why each domain that a snapshot has left out could not be read. */
  readonly #unread = new Map<string, unknown>();

  constructor(machine: Machine, store: Store) {
    this.#machine = machine;
    this.#store = store;
  }

  async sinceBaseline(): Promise<Sighting<Claim<Spec>>[]> {
    const baseline = readBaseline(this.#machine);
    const domains = KNOWN_DOMAINS.filter((domain) => baseline.has(domain));
    const now = await this.#snapshot(domains, (domain) => isBlank(baseline, domain));
    return this.#unlessBlind(differences(baseline, now), domains);
  }

  async starters(): Promise<Sighting<Claim<Spec>>[]> {
    const now = await this.#snapshot([DOCK, FINDER, GLOBAL]);
    // The Dock's apps are left out: a tile of an app that has gone would be pending at once.
    const keys = [...SUGARS.keys(), ...STARTER_KEYS].filter((key) => key !== `${DOCK}:${APPS_KEY}`);
    return keys.flatMap((key) => {
      const { domain, path } = addressOf({ kind: 'defaults', key });
      const value = valueAt(now.get(domain), path);
      return value === undefined ? [] : { key, actual: { spec: { value } }, module: 'desktop' };
    });
  }

  /** Starts the baseline of any known domain that has none, and moves these up to date. */
  async advance(
    addresses: readonly Address[],
    writer: Writer,
    scan: CredentialScan | undefined,
  ): Promise<void> {
    const baseline = new Map(readBaseline(this.#machine));
    const moved = groupBy(addresses, ({ domain }) => domain);
    const due = KNOWN_DOMAINS.filter((domain) => !baseline.has(domain) || moved.has(domain));
    const now = await this.#snapshot(
      due,
      (domain) => !moved.has(domain) && isBlank(baseline, domain),
    );
    for (const [domain, values] of now) {
      const current = settingsOf(domain, values);
      const advanced = (moved.get(domain) ?? []).reduce<Value | undefined>(
        (settings, { path }) => withEntry(settings, path, valueAt(current, path)),
        baseline.get(domain) ?? current,
      );
      baseline.set(domain, isDict(advanced) ? advanced : {});
    }
    await writeBaseline(this.#machine, writer, baseline, scan);
  }

  /** Every domain outside a container, with those that are named and those that are declared. */
  async watch(
    named: readonly string[],
    declared: readonly Address[],
  ): Promise<() => Promise<Sighting<Claim<Spec>>[]>> {
    const { files, paths } = this.#machine;
    const savedIn = (folder: string, ending: string): string[] =>
      files
        .list(`${paths.home}/Library/Preferences/${folder}`)
        .filter(({ name }) => name.endsWith(ending))
        .map(({ name }) => folder + normaliseDomain(name.slice(0, -ending.length)));
    const ending = await perHostEnding(this.#machine);
    const domains = (): Set<string> => {
      const open = [
        ...KNOWN_DOMAINS,
        ...savedIn('', '.plist'),
        ...savedIn(BY_HOST, ending),
        ...declared.map(({ domain }) => domain),
      ].filter((domain) => !hasContainer(this.#machine, domain));
      return new Set(
        [...open, ...named.map(normaliseDomain)].filter((domain) => isDomain(nameOf(domain))),
      );
    };
    const first = domains();
    const before = await this.#snapshot(first);
    return async () => {
      const all = new Set([...first, ...domains()]);
      for (const domain of all) if (!first.has(domain)) before.set(domain, {});
      const changes = differences(before, await this.#snapshot(all));
      // Every Mac has some other domains that cannot be read.
      return this.#unlessBlind(changes, [...KNOWN_DOMAINS, ...named.map(normaliseDomain)]);
    };
  }

  /** An empty domain may be one that was reset or never synced, which is nobody's choice of a key. */
  async hasVanished(domain: string, declaredKeys: number): Promise<boolean> {
    if (Object.keys(await this.#store.read(domain)).length > 0) return false;
    const lost = Math.max(
      declaredKeys,
      Object.keys(readBaseline(this.#machine).get(domain) ?? {}).length,
    );
    return lost > 1 || !this.#machine.files.follow(await plistOf(this.#machine, domain));
  }

  /** "Nothing has changed" cannot be said while one of these domains is unreadable, so this throws why. */
  #unlessBlind<T>(changes: T[], domains: readonly string[]): T[] {
    const unread = domains.find((domain) => this.#unread.has(domain));
    if (changes.length === 0 && unread !== undefined) throw this.#unread.get(unread);
    return changes;
  }

  /** A domain that `wasBlank`, and still has no file, is taken to be empty without starting a process. */
  async #snapshot(
    domains: Iterable<string>,
    wasBlank?: (domain: string) => boolean,
  ): Promise<Map<string, Dict>> {
    const names = [...domains];
    const read = new Map<string, Dict>();
    const queue = names.values();
    const work = async (): Promise<void> => {
      for (const domain of queue) {
        try {
          const saved = readPlist(this.#machine, domain, await plistOf(this.#machine, domain));
          read.set(domain, !saved && wasBlank?.(domain) ? {} : await this.#store.read(domain));
        } catch (error) {
          if (!isGuarded(error)) this.#unread.set(domain, error);
        }
      }
    };
    await Promise.all(Array.from({ length: READS_AT_ONCE }, work));
    return new Map([...read].sort(([a], [b]) => names.indexOf(a) - names.indexOf(b)));
  }
}
