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
import { archiveAsTar } from '../folders/tarball.ts';
import { pathFolders } from '../programs/on-path.ts';
import { NEUTRAL_FOLDER } from '../programs/run.ts';
import { entryFor } from './active.ts';
import { MiseConfig } from './config.ts';
import { entryOf, withOneSpelling, withoutEntry } from './entries.ts';
import { installsOf } from './installs.ts';
import { lockBeside, restoreLock } from './lock.ts';
import { type Spec, satisfies, type Tool, wantedBy } from './spec.ts';
import { fingerprintOf, lacksProgram } from './version-folder.ts';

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
  /** The fingerprint of the version's folder, if the step installed that and came to its end. */
  contents: z.string().optional(),
  /** The digest of the archived copy of mise's own lock, or null if it had none. */
  lock: z.string().nullish(),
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

  /** mise deletes a version's folder whole, with whatever else has been put there. */
  const archiveVersion = (
    identity: string,
    tool: string,
    version: string,
    tools: Tools,
  ): Promise<string> =>
    archiveAsTar(machine, identity, { parent: installs.folderOf(tool), name: version }, tools);

  /** Installs the active version afresh if it is not whole. Returns it, if it is new to the machine. */
  const complete = async (
    { identity, key, unfinished, effect }: PreparedChange<Tool>,
    tools: Tools,
  ): Promise<string | undefined> => {
    installs.forget();
    const [active] = (await entryFor(machine, key)).versions;
    if (!active) return undefined;
    const { version } = active;
    if (!recorded.parse(effectFields(effect)).versions?.includes(version)) return version;
    if (unfinished || (await lacksProgram(machine, key, active))) {
      await archiveVersion(identity, key, version, tools);
      await mise(tools, 'install', '--force', `${key}@${version}`);
    }
    return undefined;
  };

  const activate = async (change: PreparedChange<Tool>, tools: ApplyTools): Promise<Attempt> => {
    const { identity, key, declared, actual, effect } = change;
    const file = fileOf(key);
    if (!actual || !satisfies(declared, actual)) {
      await mise(tools, 'use', '--path', file, `${key}@${wantedBy(declared)}`);
      const config = new MiseConfig(machine, file);
      await config.replace(identity, withOneSpelling(config.text, key), tools);
    }
    const version = await complete(change, tools);
    const contents = version && fingerprintOf(machine, `${installs.folderOf(key)}/${version}`);
    const left = new MiseConfig(machine, file).fingerprint(key);
    await tools.amend(change, { ToolSet: { ...effectFields(effect), left, contents } });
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

  /** Takes away the version that a step installed, or else says why that stays. */
  const uninstall = async (
    { key, step }: Reversal<Tool>,
    version: string,
    tools: Tools,
  ): Promise<string | undefined> => {
    const { contents } = recorded.parse(effectFields(step.effect));
    if (contents && contents !== fingerprintOf(machine, `${installs.folderOf(key)}/${version}`))
      return `${version} stays installed, as its folder has changed since`;
    if (!(await installs.isUnused(key, version)))
      return `${version} stays installed, as another config of mise's asks for it`;
    if (!contents) await archiveVersion(step.identity, key, version, tools);
    await mise(tools, 'uninstall', `${key}@${version}`);
    return undefined;
  };

  const takeBack = async (reversal: Reversal<Tool>, tools: Tools): Promise<Attempt> => {
    const { key, step, actual, edited } = reversal;
    const { file, previous, versions, left, lock } = recorded.parse(effectFields(step.effect));
    if (file !== undefined) {
      const config = new MiseConfig(machine, machine.locate(file));
      if (left && (config.fingerprint(key) ?? left) !== left && !tools.force) {
        throw new NiwaError('machine', {
          message: `its entry in ${config.name} has changed since that apply`,
          remedy: 'To take it back anyway, run `niwa undo --force`. The file is archived first.',
        });
      }
      // The lock goes first: once the entry is back, an undo that is tried again has nothing to do.
      if (lock !== undefined)
        await restoreLock(lockBeside(machine, machine.locate(file)), { ...step, key }, lock, tools);
      await config.restore(step.identity, key, previous, tools);
    } else if (step.found && previous !== null) {
      new MiseConfig(machine, fileOf(key)).keep(step.identity, tools.archive);
      await tools.archive.flush();
      await mise(tools, 'use', '--path', fileOf(key), `${key}@${previous}`);
    } else {
      await deactivate(step.identity, key, tools);
    }
    const version = edited ? undefined : actual?.context;
    const wasInstalled =
      version && versions?.includes(version) === false && installs.versions(key).includes(version);
    return {
      status: 'tried',
      note: wasInstalled ? await uninstall(reversal, version, tools) : undefined,
    };
  };

  return {
    // In a batch, one failure leaves all the others installed but not active.
    batchSize: 1,
    // mise's only mark of an unfinished install is in its cache.
    nonAtomic: true,
    provides: ({ key }, program) => brings(key, program),
    prepare({ identity, key, removal }, archive) {
      const config = new MiseConfig(machine, fileOf(key));
      return {
        [removal ? 'ToolRemoved' : 'ToolSet']: {
          file: config.name,
          previous: config.keep(identity, archive),
          versions: installs.versions(key),
          lock: lockBeside(machine, fileOf(key)).keep(identity, archive),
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
