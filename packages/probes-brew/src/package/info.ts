import type { Completion, Machine } from '@niwa/model';
import * as z from 'zod';
import { askBrew } from '../homebrew/brew.ts';
import type { PackageType } from './package.ts';

/** What Homebrew says of a package, whether or not it is installed. */
export interface Info {
  /** Its current name, then its old ones. */
  readonly names: readonly string[];
  readonly aliases: readonly string[];
  readonly disabled: boolean;
  readonly updatesItself: boolean;
  /** Where a cask puts its apps, fonts and links. */
  readonly targets: readonly string[];
}

const texts = z.array(z.string()).catch([]);
const flag = z.boolean().catch(false);
const formula = z
  .object({ name: z.string(), oldnames: texts, aliases: texts, disabled: flag })
  .transform(({ name, oldnames, ...rest }): Info => {
    return { ...rest, names: [name, ...oldnames], updatesItself: false, targets: [] };
  });
const artifacts = z.array(z.object({ target: z.string().optional() })).catch([]);
const cask = z
  .object({ token: z.string(), old_tokens: texts, disabled: flag, auto_updates: flag, artifacts })
  .transform(({ token, old_tokens, auto_updates: updatesItself, artifacts, ...rest }): Info => {
    const targets = artifacts.flatMap(({ target }) => (target?.startsWith('/') ? target : []));
    return { ...rest, names: [token, ...old_tokens], aliases: [], updatesItself, targets };
  });
const reply = z.object({ formulae: z.array(formula).catch([]), casks: z.array(cask).catch([]) });

/** One name that brew cannot load leaves all of them without an answer. */
export async function askInfo(
  machine: Machine,
  type: PackageType,
  keys: readonly string[],
): Promise<{ completion: Completion; infos: readonly Info[] }> {
  const completion = await askBrew(machine, 'info', '--json=v2', `--${type}`, ...keys);
  try {
    const { formulae, casks } = reply.parse(JSON.parse(completion.stdout));
    return { completion, infos: type === 'cask' ? casks : formulae };
  } catch {
    return { completion, infos: [] };
  }
}
