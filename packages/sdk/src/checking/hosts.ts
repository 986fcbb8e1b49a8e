import { readStamps, type Stamp } from '@niwa/journal';
import { type Diagnostic, foldName, type Machine } from '@niwa/model';
import type { App } from '../app.ts';
import type { HostFacts } from '../library/reports.ts';

/** For a host of which no stamp says. */
const USUAL_MAC = { platform: 'darwin', arch: 'arm64', os: '26.0' } as const;

/** A machine that the repo describes, as far as a config can tell it from another. */
export interface Host {
  readonly facts: HostFacts;
  /** This machine with those facts. Its files and programs are still this one's. */
  readonly machine: Machine;
}

function imagine(machine: Machine, name: string, stamp?: Stamp): Host {
  const assumed = !stamp?.platform;
  const { platform, arch, os } = assumed ? USUAL_MAC : { ...USUAL_MAC, os: '', ...stamp };
  const { tags = [], distro = '' } = stamp ?? {};
  return {
    facts: { arch, assumed, distro, name, os, platform, tags },
    machine: {
      ...machine,
      platform,
      arch,
      facts: {
        ...machine.facts,
        name: async () => name,
        os: async () => os,
        distro: () => distro,
        id: async () => stamp?.machine_id ?? name,
        tags: () => tags,
      },
    },
  };
}

/** A host for each stamp, and for each host file that has none, by name. */
export function describedHosts({ machine, script }: App): { hosts: Host[]; errors: Diagnostic[] } {
  const { stamps, unreadable } = readStamps(machine);
  const stamped = stamps.map(({ name }) => foldName(name));
  const names = script
    .scripts()
    .flatMap((file) => /^hosts\/([^/]+?)(\/init)?\.luau$/.exec(file)?.[1] ?? []);
  const hosts = [
    ...stamps.map((stamp) => imagine(machine, stamp.name, stamp)),
    ...[...new Set(names)]
      .filter((name) => !stamped.includes(foldName(name)))
      .map((name) => imagine(machine, name)),
  ];
  return {
    hosts: hosts.sort((a, b) => a.facts.name.localeCompare(b.facts.name, 'en')),
    errors: unreadable.map((file) => ({
      message: `${file} is not a stamp, so its machine was not checked`,
      remedy: 'Take it back from git, or delete it: that machine writes it anew.',
    })),
  };
}
