import path from 'node:path';
import type { Machine } from '@niwa/model';
import * as z from 'zod';
import type { Tool } from '../language/installer.ts';
import { lostProgram } from '../language/programs.ts';
import { loadToml, readReceipt } from '../programs/receipts.ts';

export interface Crate extends Tool {
  readonly programs: readonly string[];
}

const CRATES_IO = [
  'registry+https://github.com/rust-lang/crates.io-index',
  'sparse+https://index.crates.io/',
];

const config = z.object({ install: z.object({ root: z.string().optional() }).optional() });
/** Each crate's programs, under `NAME VERSION (SOURCE)`. */
const installs = z.object({ v1: z.record(z.string(), z.array(z.string())).default({}) });
const build = z.object({
  features: z.array(z.string()).default([]),
  all_features: z.boolean().default(false),
  no_default_features: z.boolean().default(false),
});
const builds = z.object({ installs: z.record(z.string(), build) });

export function cargoHome({ variable, paths }: Machine): string {
  return variable('CARGO_HOME') ?? `${paths.home}/.cargo`;
}

export async function installRoot(machine: Machine): Promise<string> {
  const [home, parse] = [cargoHome(machine), await loadToml()];
  const read = (name: string): z.infer<typeof config> | undefined =>
    readReceipt(machine, `${home}/${name}`, config, parse);
  const configured = (read('config') ?? read('config.toml'))?.install?.root;
  return (
    machine.variable('CARGO_INSTALL_ROOT') ??
    (configured ? path.resolve(home, '..', configured) : home)
  );
}

function flagsOf({ features, all_features, no_default_features }: z.infer<typeof build>): string[] {
  return [
    ...features.map((feature) => `--features=${feature}`),
    ...(all_features ? ['--all-features'] : []),
    ...(no_default_features ? ['--no-default-features'] : []),
  ];
}

/** cargo goes by the older of its two files, and has the features only in the newer. */
export async function listCrates(machine: Machine): Promise<Map<string, Crate>> {
  const root = await installRoot(machine);
  const listed = readReceipt(machine, `${root}/.crates.toml`, installs, await loadToml());
  const built = readReceipt(machine, `${root}/.crates2.json`, builds, (text) =>
    JSON.parse(text || '{"installs":{}}'),
  );
  const crates = new Map<string, Crate>();
  for (const [id, programs] of Object.entries(listed?.v1 ?? {})) {
    const [, name, version = '', source = ''] = /^(\S+) (\S+) \((.+)\)$/.exec(id) ?? [];
    if (!name) continue;
    const files = programs.map((program) => `${root}/bin/${program}`);
    const flaw = lostProgram(machine, files);
    crates.set(name, {
      programs: files,
      flaw,
      inactive: flaw !== undefined,
      spec: { recipe: { flags: flagsOf(built?.installs[id] ?? build.parse({})) } },
      version,
      foreign: CRATES_IO.includes(source)
        ? undefined
        : 'built from a path, git or another registry',
    });
  }
  return crates;
}
