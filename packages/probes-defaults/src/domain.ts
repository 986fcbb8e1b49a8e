import type { Machine } from '@niwa/model';

export const GLOBAL = 'NSGlobalDomain';
export const DOCK = 'com.apple.dock';
export const FINDER = 'com.apple.finder';
export const MACHINE_WIDE = '/Library/Preferences/';

const GLOBAL_FILE = '.GlobalPreferences';
const GLOBAL_SPELLINGS =
  /^(-g|-globalDomain|NSGlobalDomain|\.GlobalPreferences|Apple Global Domain)$/i;

/** One preference: a key in a domain. */
export interface Address {
  readonly domain: string;
  readonly name: string;
}

export function normaliseDomain(spelling: string): string {
  const domain = spelling.replace(/(?<=.)\.plist$/, '').replace(/^~\/Library\/Preferences\//, '');
  return GLOBAL_SPELLINGS.test(domain) ? GLOBAL : domain;
}

export function isDomain(domain: string): boolean {
  return domain.startsWith(MACHINE_WIDE)
    ? /^[^:\0]*[^/:\0]$/.test(domain) && !domain.includes('..')
    : /^[\w.][\w.-]*$/.test(domain) && !/^\.+$/.test(domain);
}

export function keyOf({ domain, name }: Address): string {
  return `${domain}:${name}`;
}

/** A domain holds no colon; a preference's name may. */
export function addressOf(key: string): Address {
  const [domain = '', ...name] = key.split(':');
  return { domain, name: name.join(':') };
}

function fileName(domain: string): string {
  return `${domain === GLOBAL ? GLOBAL_FILE : domain.slice(domain.lastIndexOf('/') + 1)}.plist`;
}

export function hasContainer({ files, paths }: Machine, domain: string): boolean {
  return files.stat(`${paths.home}/Library/Containers/${domain}`) !== undefined;
}

/** Where the system saves a domain. An app that has a container keeps its preferences in there. */
export function plistOf(machine: Machine, domain: string): string {
  if (domain.startsWith(MACHINE_WIDE)) return machine.locate(`${domain}.plist`);
  const library = `${machine.paths.home}/Library`;
  const base = hasContainer(machine, domain)
    ? `${library}/Containers/${domain}/Data/Library`
    : library;
  return `${base}/Preferences/${fileName(domain)}`;
}

/** The files in which configuration profiles override a domain, the weaker one first. */
export function managedPlistsOf(machine: Machine, domain: string): string[] {
  const named = machine.sandbox ? undefined : machine.variable('NIWA_MANAGED_PREFS');
  const folder = named?.startsWith('/') ? named : machine.locate('/Library/Managed Preferences');
  const user = machine.facts.user();
  return [folder, `${folder}/${user}`].map((each) => `${each}/${fileName(domain)}`);
}
