import { brings, inTurn } from '@niwa/kind';
import {
  type ApplyTools,
  type Attempt,
  effectFields,
  lastLines,
  type Machine,
  NiwaError,
  type PreparedChange,
  type Reversal,
  type Tools,
  type Writing,
} from '@niwa/model';
import * as z from 'zod';
import { pathFolders } from '../programs/on-path.ts';
import { NEUTRAL_FOLDER } from '../programs/run.ts';
import { MiseConfig } from './config.ts';
import { entryOf, withOneSpelling, withoutEntry } from './entries.ts';
import { installsOf } from './installs.ts';
import { type Spec, type Tool, wantedBy } from './spec.ts';

/** Some tools are compiled from source. */
const INSTALL_SECONDS = 60 * 60;
const SHIMS = /\/mise\/(shims$|installs\/)/;
const NOT_ACTIVATED =
  'mise puts nothing on this shell\'s PATH: add `eval "$(mise activate zsh)"`, or the like, to its profile';

const recorded = z.object({
  /** The config file that the step changed. niwa 0.2 noted none. */
  file: z.string().optional(),
  /** The digest of its archived copy; from niwa 0.2, the version that it asked for. */
  previous: z.string().nullable().default(null),
  /** Those that were installed. */
  versions: z.array(z.string()).optional(),
  /** The fingerprint of the entry that the step left. */
  left: z.string().optional(),
});

async function mise({ writer, signal }: Tools, ...args: string[]): Promise<void> {
  const { failure, stderr } = await writer.run({
    program: 'mise',
    args,
    seconds: INSTALL_SECONDS,
    folder: NEUTRAL_FOLDER,
    signal,
  });
  if (!failure) return;
  throw new NiwaError('machine', {
    message: `mise ${args[0]} ${args.at(-1)}: ${failure}`,
    output: lastLines(stderr),
    remedy: 'Correct what mise reports.',
  });
}

/** `fileOf` gives the config file that has a tool's entry, or would take it. */
export function toolWriting(
  machine: Machine,
  fileOf: (tool: string) => string,
): Writing<Spec, Tool> {
  const installs = installsOf(machine);

  const activate = async (change: PreparedChange<Tool>, tools: ApplyTools): Promise<Attempt> => {
    const { identity, key, declared, effect } = change;
    const file = fileOf(key);
    await mise(tools, 'use', '--path', file, `${key}@${wantedBy(declared)}`);
    const config = new MiseConfig(machine, file);
    await config.replace(identity, withOneSpelling(config.text, key), tools);
    const left = new MiseConfig(machine, file).fingerprint(key);
    await tools.amend(change, { ToolSet: { ...effectFields(effect), left } });
    const reachable =
      machine.variable('MISE_SHELL') || pathFolders(machine).some((each) => SHIMS.test(each));
    return { status: 'tried', note: reachable ? undefined : NOT_ACTIVATED };
  };

  /** `mise unuse` takes the comments above an entry with it, so it has only what niwa cannot cut out. */
  const deactivate = async (identity: string, tool: string, tools: Tools): Promise<Attempt> => {
    const config = new MiseConfig(machine, fileOf(tool));
    if (entryOf(config.text, tool))
      await config.replace(identity, withoutEntry(config.text, tool), tools);
    else await mise(tools, 'unuse', '--path', fileOf(tool), '--no-prune', tool);
    return { status: 'tried' };
  };

  const takeBack = async (reversal: Reversal<Tool>, tools: Tools): Promise<Attempt> => {
    const { key, step, actual, edited } = reversal;
    const { file, previous, versions, left } = recorded.parse(effectFields(step.effect));
    if (file !== undefined) {
      const config = new MiseConfig(machine, machine.locate(file));
      if (left && (config.fingerprint(key) ?? left) !== left && !tools.force) {
        throw new NiwaError('machine', {
          message: `its entry in ${config.name} has changed since that apply`,
          remedy: 'To take it back anyway, run `niwa undo --force`. The file is archived first.',
        });
      }
      await config.restore(step.identity, key, previous, tools);
    } else if (step.found && previous !== null) {
      new MiseConfig(machine, fileOf(key)).keep(step.identity, tools.archive);
      await tools.archive.flush();
      await mise(tools, 'use', '--path', fileOf(key), `${key}@${previous}`);
    } else {
      await deactivate(step.identity, key, tools);
    }
    const version = edited ? undefined : actual?.context;
    if (
      version &&
      versions?.includes(version) === false &&
      installs.versions(key).includes(version)
    )
      await mise(tools, 'uninstall', `${key}@${version}`);
    return { status: 'tried' };
  };

  return {
    // In a batch, one failure leaves all the others installed but not active.
    batchSize: 1,
    provides: ({ key }, program) => brings(key, program),
    prepare({ identity, key, removal }, archive) {
      const config = new MiseConfig(machine, fileOf(key));
      return {
        [removal ? 'ToolRemoved' : 'ToolSet']: {
          file: config.name,
          previous: config.keep(identity, archive),
          versions: installs.versions(key),
        },
      };
    },
    apply: (changes, tools) => inTurn(changes, (change) => activate(change, tools)),
    // The installed versions stay, as projects may use them.
    remove: (changes, tools) =>
      inTurn(changes, ({ identity, key }) => deactivate(identity, key, tools)),
    reverse: (reversals, tools) => inTurn(reversals, (reversal) => takeBack(reversal, tools)),
  };
}
