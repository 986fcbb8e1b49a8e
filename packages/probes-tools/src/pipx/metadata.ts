import type { Machine } from '@niwa/model';
import * as z from 'zod';
import type { Tool } from '../language/installer.ts';
import { lostProgram } from '../language/programs.ts';
import { readReceipt } from '../programs/receipts.ts';
import { environmentsIn } from '../python/environments.ts';

const installed = z.object({
  package_or_url: z.string(),
  package_version: z.string(),
  apps: z.array(z.string()).default([]),
  pip_args: z.array(z.string()).default([]),
  include_dependencies: z.boolean().default(false),
  suffix: z.string().default(''),
  pinned: z.boolean().default(false),
});
type Installed = z.infer<typeof installed>;

const metadata = z.object({
  main_package: installed,
  injected_packages: z.record(z.string(), installed).default({}),
  venv_args: z.array(z.string()).default([]),
});

/** pipx has moved its home twice, and stays with an earlier one for as long as that is there. */
function homeOf({ variable, locate, files, platform, paths }: Machine): string {
  const [old, usual] = [
    `${paths.home}/.local/pipx`,
    platform === 'darwin' ? `${paths.home}/Library/Application Support/pipx` : `${paths.data}/pipx`,
  ];
  const found = (platform === 'darwin' ? [usual, old] : [old, usual]).find((home) =>
    files.follow(home),
  );
  return locate(variable('PIPX_HOME') ?? found ?? old);
}

export const RECEIPT = 'pipx_metadata.json';

export const venvsOf = (machine: Machine): string => `${homeOf(machine)}/venvs`;

/** Where an environment waits while it is built anew. One that has its receipt there is still the true one. */
export const asideOf = (machine: Machine): string => `${venvsOf(machine)}.niwa`;

export const binOf = ({ locate, variable }: Machine): string =>
  locate(variable('PIPX_BIN_DIR') ?? '~/.local/bin');

function foreignness({ package_or_url, pip_args, suffix }: Installed): string | undefined {
  if (/[/@]/.test(package_or_url)) return 'installed from a path or a URL';
  if (suffix) return 'installed under a suffix';
  // They may name another index, and its password.
  return pip_args.some((each) => each !== '--force-reinstall')
    ? 'installed with arguments for pip'
    : undefined;
}

function appsIn(machine: Machine, folder: string): Map<string, Tool> {
  const repair = (name: string): string => `pipx reinstall ${name}`;
  return environmentsIn(machine, folder, repair, (environment) => {
    const found = readReceipt(machine, `${environment}/${RECEIPT}`, metadata);
    if (!found) return undefined;
    const { main_package: main, venv_args } = found;
    const programs = main.apps.map((app) => `${binOf(machine)}/${app}${main.suffix}`);
    const injected = Object.values(found.injected_packages);
    const foreign = [main, ...injected].map(foreignness).find(Boolean);
    const recipe = {
      extras: /\[(.+)\]/.exec(main.package_or_url)?.[1]?.split(',') ?? [],
      beside: injected.map((each) => each.package_or_url),
      flags: [...venv_args, ...(main.include_dependencies ? ['--include-deps'] : [])],
    };
    return {
      // A URL may hold a password, which must stay out of the journal.
      spec: foreign ? {} : { recipe },
      version: main.package_version,
      foreign,
      flaw: lostProgram(machine, programs),
      held: main.pinned ? 'pipx has it pinned' : undefined,
    };
  });
}

export function listApps(machine: Machine): Map<string, Tool> {
  const apps = appsIn(machine, venvsOf(machine));
  for (const [name, app] of appsIn(machine, asideOf(machine)))
    apps.set(name, { ...app, flaw: 'its repair was cut short', inactive: true });
  return apps;
}
