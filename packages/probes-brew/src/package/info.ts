import type { Command, Completion, Machine } from '@niwa/model';
import * as z from 'zod';
import { askBrew } from '../homebrew/brew.ts';
import type { PackageType } from './package.ts';
import { type CaskStanzas, readStanzas } from './stanzas.ts';

/** What Homebrew says of a package, whether or not it is installed. */
export interface Info {
  /** Its current name, then its old ones. */
  readonly names: readonly string[];
  readonly aliases: readonly string[];
  readonly disabled: boolean;
  readonly updatesItself: boolean;
  readonly kegOnly: boolean;
  /** What people call a cask. */
  readonly titles: readonly string[];
  readonly stanzas: CaskStanzas;
  /** The version of a cask, and that of the app which is in its app's place. */
  readonly version?: string;
  readonly appVersion?: string;
}

const texts = z.array(z.string()).catch([]);
const flag = z.boolean().catch(false);
const text = z.string().optional().catch(undefined);
const formula = z
  .object({ name: z.string(), oldnames: texts, aliases: texts, disabled: flag, keg_only: flag })
  .transform(({ name, oldnames, keg_only: kegOnly, ...rest }): Info => {
    const names = [name, ...oldnames];
    return { ...rest, names, kegOnly, updatesItself: false, titles: [], stanzas: readStanzas([]) };
  });
const cask = z
  .object({
    token: z.string(),
    old_tokens: texts,
    name: texts,
    disabled: flag,
    auto_updates: flag,
    version: text,
    bundle_short_version: text,
    artifacts: z.unknown().optional(),
  })
  .transform(
    (stored): Info => ({
      names: [stored.token, ...stored.old_tokens],
      aliases: [],
      disabled: stored.disabled,
      updatesItself: stored.auto_updates,
      kegOnly: false,
      titles: stored.name,
      stanzas: readStanzas(stored.artifacts),
      version: stored.version,
      appVersion: stored.bundle_short_version,
    }),
  );
const reply = z.object({ formulae: z.array(formula).catch([]), casks: z.array(cask).catch([]) });

/** `brew info` takes the options that move a cask's targets, such as `--appdir`, only in a variable. */
function caskOptions(machine: Machine, args: readonly string[]): Command['env'] {
  const folders = args.filter((arg) => /^--[a-z-]+dir=/.test(arg));
  const escaped = folders.map((arg) => arg.replace(/[\s'"\\]/g, '\\$&'));
  const options = [machine.variable('HOMEBREW_CASK_OPTS') ?? [], ...escaped].flat();
  return folders.length > 0 ? { HOMEBREW_CASK_OPTS: options.join(' ') } : undefined;
}

/** One name that brew cannot load leaves all of them without an answer. `args` are those of an install. */
export async function askInfo(
  machine: Machine,
  type: PackageType,
  keys: readonly string[],
  args: readonly string[] = [],
): Promise<{ completion: Completion; infos: readonly Info[] }> {
  const completion = await askBrew(
    machine,
    ['info', '--json=v2', `--${type}`, ...keys],
    caskOptions(machine, args),
  );
  try {
    const { formulae, casks } = reply.parse(JSON.parse(completion.stdout));
    return { completion, infos: type === 'cask' ? casks : formulae };
  } catch {
    return { completion, infos: [] };
  }
}
