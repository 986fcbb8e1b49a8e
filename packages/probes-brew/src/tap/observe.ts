import { readText } from '@niwa/files';
import type { Actual, Lookup, Machine, Observation } from '@niwa/model';
import * as z from 'zod';
import { type Installation, NO_HOMEBREW } from '../homebrew/installation.ts';

export const spec = z.object({ url: z.string().optional(), trusted: z.boolean().optional() });
export type Spec = z.infer<typeof spec>;

/** These come from Homebrew's API, and are there without a folder. */
export const BUILT_IN: readonly string[] = ['homebrew/core', 'homebrew/cask'];
const GITHUB = 'https://github.com/';

/** A password in an address belongs to this machine, and not in a config. */
const withoutLogin = (url: string): string => url.replace(/^(https?:\/\/)[^/@]*@/i, '$1');
/** As for brew, every form of a GitHub remote is one address. */
export const bareUrl = (url: string): string =>
  withoutLogin(url)
    .toLowerCase()
    .replace(/^([a-z][a-z\d+.-]*:\/\/([^@/]+@)?github\.com\/|([^@/]+@)?github\.com:)/, GITHUB)
    .replace(/(\.git)?\/*$/, '');

const trustStore = z.object({ trustedtaps: z.array(z.coerce.string()) }).catch({ trustedtaps: [] });

function trustedTaps(machine: Machine): string[] {
  const xdg = machine.variable('XDG_CONFIG_HOME');
  const file = `${xdg ? `${xdg}/homebrew` : `${machine.paths.home}/.homebrew`}/trust.json`;
  return trustStore
    .parse(JSON.parse(readText(machine.files, file) ?? '{}'))
    .trustedtaps.map(bareUrl);
}

export function observeTap(
  machine: Machine,
  installation: Installation,
  lookup: Pick<Lookup<Spec>, 'key' | 'declared'>,
): Observation<Actual<Spec>> {
  const { key, declared } = lookup;
  if (BUILT_IN.includes(key)) return { status: 'present', actual: { spec: { trusted: true } } };
  const folderName = key.replace('/', '/homebrew-');
  const folder = `${installation.taps}/${folderName}`;
  if (!machine.files.follow(folder)) {
    return machine.findProgram('brew') ? { status: 'absent' } : NO_HOMEBREW;
  }

  const [, remote] =
    /^\s*url\s*=\s*(.+?)\s*$/m.exec(readText(machine.files, `${folder}/.git/config`) ?? '') ?? [];
  const wanted = declared?.spec.url;
  if (remote && wanted && bareUrl(remote) !== bareUrl(wanted)) {
    const problem = {
      message: `it is tapped from ${withoutLogin(remote)}, not from ${withoutLogin(wanted)}`,
      remedy: `Run \`brew untap ${key}\` first, or correct the url.`,
    };
    return { status: 'unknown', problem };
  }
  // A tap with a remote of its own is trusted only under that address.
  const usual = GITHUB + folderName;
  const address = bareUrl(remote ?? usual);
  const names = address === usual ? [key, usual] : [address];
  const trusted = trustedTaps(machine).some((tap) => names.includes(tap));
  // A private tap may be reached only over SSH, so that form is worth writing down.
  const isUsual = address === usual && (remote ?? usual).startsWith('http');
  const url = remote && !isUsual ? withoutLogin(remote) : undefined;
  return { status: 'present', actual: { spec: { trusted, ...(url && { url }) } } };
}
