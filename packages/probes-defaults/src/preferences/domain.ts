import type { Machine } from '@niwa/model';
import { GLOBAL_DOMAIN } from '@niwa/plist';

export const GLOBAL = GLOBAL_DOMAIN;
export const DOCK = 'com.apple.dock';
export const FINDER = 'com.apple.finder';
export const MACHINE_WIDE = '/Library/Preferences/';
/** A domain's per-host keys are a store apart. In this package it is a domain with this in front. */
export const BY_HOST = 'ByHost/';

const GLOBAL_FILE = '.GlobalPreferences';

export function isDomain(domain: string): boolean {
  return domain.startsWith(MACHINE_WIDE)
    ? /^[^:\0]*[^/:\0]$/.test(domain) && !domain.includes('..')
    : /^[\w.][\w.-]*$/.test(domain) && !/^\.+$/.test(domain);
}

export function isPerHost(domain: string): boolean {
  return domain.startsWith(BY_HOST);
}

/** The domain as a config and `defaults` name it. */
export function nameOf(domain: string): string {
  return isPerHost(domain) ? domain.slice(BY_HOST.length) : domain;
}

function fileStem(domain: string): string {
  return nameOf(domain) === GLOBAL ? GLOBAL_FILE : domain.slice(domain.lastIndexOf('/') + 1);
}

export function hasContainer({ files, paths }: Machine, domain: string): boolean {
  return files.stat(`${paths.home}/Library/Containers/${nameOf(domain)}`) !== undefined;
}

/** How a per-host file's name ends. Files that came from earlier hardware have another id. */
export async function perHostEnding({ facts, sandbox }: Machine): Promise<string> {
  return `.${sandbox ? 'rehearsal' : await facts.id()}.plist`;
}

/** Where the system saves a domain. An app that has a container keeps its preferences in there. */
export async function plistOf(machine: Machine, domain: string): Promise<string> {
  if (domain.startsWith(MACHINE_WIDE)) return machine.locate(`${domain}.plist`);
  const library = `${machine.paths.home}/Library`;
  const base = hasContainer(machine, domain)
    ? `${library}/Containers/${nameOf(domain)}/Data/Library`
    : library;
  if (!isPerHost(domain)) return `${base}/Preferences/${fileStem(domain)}.plist`;
  // Asking for the hardware's id costs a process, and is pointless while there is no such folder.
  const folder = `${base}/Preferences/${BY_HOST}`;
  const ending =
    machine.sandbox || machine.files.follow(folder) ? await perHostEnding(machine) : '.plist';
  return folder + fileStem(domain) + ending;
}

/** The files in which configuration profiles override a domain, the weaker one first. */
export function managedPlistsOf(machine: Machine, domain: string): string[] {
  const named = machine.sandbox ? undefined : machine.variable('NIWA_MANAGED_PREFS');
  const folder = named?.startsWith('/') ? named : machine.locate('/Library/Managed Preferences');
  const user = machine.facts.user();
  return [folder, `${folder}/${user}`].map((each) => `${each}/${fileStem(domain)}.plist`);
}
