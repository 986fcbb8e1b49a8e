import path from 'node:path';
import { filesBelow, removeTree } from '@niwa/files';
import {
  defineKind,
  inTurn,
  type KindDefinition,
  lockOf,
  pinOf,
  type Surroundings,
} from '@niwa/kind';
import type { ReleasePin } from '@niwa/lockfile';
import {
  type Actual,
  type ApplyTools,
  type Attempt,
  actualOf,
  type Change,
  type Claim,
  type Declaration,
  effectFields,
  NiwaError,
  type Observation,
  type PreparedChange,
  problemOf,
  type Step,
  type Upstream,
} from '@niwa/model';
import * as z from 'zod';
import { GitHub, GitHubError } from '../github/client.ts';
import { offPathNote } from '../programs/on-path.ts';
import { withScratch } from '../programs/scratch.ts';
import { releaseCall } from './calls.ts';
import { hashFor, locateAsset, pinnedRelease, releasePinning } from './pins.ts';
import { RELEASE, type Spec, spec } from './spec.ts';
import { type Unpacked, unpack } from './unpack.ts';

const FOLDER = '~/.local/bin';

/** The rest of an effect is what the file's own kind recorded. */
const recorded = z.object({ path: z.string() });

/** The program in `~/.local/bin`. `bytes` is what it runs as; `file` is the entry itself. */
interface Binary extends Actual<Spec> {
  readonly file: Actual;
}

function binOf(key: string, claim: Claim<Spec> | undefined): string {
  return claim?.spec.bin ?? path.basename(key);
}

const targetOf = (key: string, claim: Claim<Spec> | undefined): string =>
  `${FOLDER}/${binOf(key, claim)}`;

/** A change to a release, as the change to a file that it comes down to. */
function asFile<C extends Change<Binary>>(
  change: C,
  declared: Partial<Declaration> = {},
): C & Change {
  const { key, actual } = change;
  return {
    ...change,
    key: targetOf(key, change.declared),
    declared: { ...change.declared, context: undefined, ...declared },
    actual: actual?.file,
  };
}

export default function releases({ machine, files }: Surroundings): KindDefinition {
  const github = new GitHub(machine);
  const pinFor = (key: string): ReleasePin | undefined =>
    pinOf(lockOf(machine).github_release, key);

  const targetIn = ({ effect }: Step): string =>
    machine.abbreviate(recorded.parse(effectFields(effect)).path);

  /** A program that needs its folders is kept with them, and only linked to. */
  const keepTree = async (
    { tree = '', binary }: Unpacked,
    hash: string,
    { writer }: ApplyTools,
  ): Promise<string> => {
    const home = `${machine.paths.data}/niwa/releases/${hash}`;
    removeTree(machine.files, writer.files, home);
    await writer.files.sync(filesBelow(machine.files, tree).map((file) => `${tree}/${file}`));
    writer.files.rename(tree, home);
    return path.join(home, path.relative(tree, binary));
  };

  const install = async (change: PreparedChange<Binary>, tools: ApplyTools): Promise<Attempt> => {
    const { key, declared } = change;
    const pin = pinFor(key);
    if (!pin)
      throw new NiwaError('config', {
        message: 'it is not pinned in niwa.lock',
        remedy: `Run \`niwa update ${key}\`.`,
      });
    const { name, sha256, tag } = await locateAsset(machine, declared, pin);

    return withScratch(
      machine,
      tools.writer,
      `${machine.paths.data}/niwa/releases/.incoming`,
      async (folder) => {
        const download = `${folder}/asset`;
        await github.download(key, tag, name, download, tools);
        const digest = machine.files.digest(download);
        if (digest !== sha256) {
          throw new NiwaError('machine', {
            message: `${name} has the wrong hash: its sha256 is ${digest}, and the lock says ${sha256}`,
            remedy: pin.assets
              ? `It was replaced upstream or tampered with. If you trust it, run \`niwa update ${key}\`.`
              : `This pin has one hash, perhaps for another processor. \`niwa update ${key}\` pins them all.`,
          });
        }
        const unpacked = await unpack(machine, tools.writer, download, name, binOf(key, declared));
        const bytes = machine.files.digest(unpacked.binary);
        await tools.amend({ ...change, declared: { ...declared, bytes } }, change.effect);
        const file: Partial<Declaration> = unpacked.tree
          ? { spec: { to: await keepTree(unpacked, sha256, tools) }, bytes: undefined }
          : { spec: { mode: 0o755 }, bytes, content: { copyOf: unpacked.binary } };
        const placing = asFile(change, file);
        return (await files.write.apply([placing], tools))?.get(placing) ?? { status: 'tried' };
      },
    );
  };

  return defineKind<Spec, Binary>({
    name: RELEASE,
    spec,
    topic: 'Tools',
    calls: [releaseCall],
    pin: releasePinning(machine),
    identity: {
      occupies: (key, claim) =>
        files.identity?.occupies?.(targetOf(key, claim), claim) ?? { at: key },
    },
    read: {
      // Only an install shows what is in a download, so until the pin moves, the last one stands for it.
      resolve(declaration, acknowledged) {
        const pin = pinFor(declaration.key);
        // With no pin and no record, nothing says that a program of that name is this one.
        const unpinned = acknowledged ? acknowledged.context : 'unpinned';
        const context = pin ? (hashFor(machine, pin) ?? pin.sha256) : unpinned;
        const same =
          acknowledged?.context === context &&
          binOf(declaration.key, acknowledged) === binOf(declaration.key, declaration);
        const note = offPathNote(machine, machine.locate(FOLDER));
        return {
          declared: { ...declaration, context, bytes: same ? acknowledged?.bytes : undefined },
          notes: note && !machine.unattended ? [note] : [],
        };
      },
      async observe(lookups, readOptions) {
        const targets = lookups.map(({ identity, key, declared, acknowledged }) => ({
          identity,
          key: targetOf(key, declared ?? acknowledged),
        }));
        return (await files.read.observe(targets, readOptions)).map(
          (observation, index): Observation<Binary> => {
            const file = actualOf(observation);
            if (!file) return 'problem' in observation ? observation : { status: 'absent' };
            const target = machine.locate(targets[index]?.key ?? '');
            const { content, secret } = file;
            const bytes =
              file.bytes ??
              (machine.files.follow(target)?.type === 'file' ? machine.files.digest(target) : '');
            return {
              status: 'present',
              actual: { spec: { bin: path.basename(target) }, bytes, content, secret, file },
            };
          },
        );
      },
      holds(claim, state, { key }) {
        if (state.bytes === undefined)
          return binOf(key, claim) === binOf(key, state) && claim.bytes === undefined;
        const expected = claim.bytes ?? claim.context;
        return expected === undefined || expected === state.bytes;
      },
      precious: () => true,
    },
    write: {
      batchSize: 1,
      provides: (declaration, program) => binOf(declaration.key, declaration) === program,
      prepare(change, archive) {
        const file = asFile(change);
        const fields = effectFields(files.write.prepare?.(file, archive) ?? '');
        return {
          [change.removal ? 'BinaryRemoved' : 'BinaryInstalled']: {
            path: machine.locate(file.key),
            ...fields,
          },
        };
      },
      apply: (changes, tools) => inTurn(changes, (change) => install(change, tools)),
      remove: (changes, tools) =>
        inTurn(changes, async (change) => {
          const removing = asFile(change);
          return (
            (await files.write.remove?.([removing], tools))?.get(removing) ?? { status: 'tried' }
          );
        }),
      reverse: (reversals, tools) =>
        inTurn(reversals, async ({ step, actual, edited, archived }) => {
          const fields = effectFields(step.effect);
          // niwa 0.1 noted no mode, as a binary's is always the same.
          const effect = { FileWritten: { previous_mode: 0o755, ...fields } };
          const reversal = {
            key: targetIn(step),
            step: { ...step, effect },
            actual: actual?.file,
            edited,
            archived,
          };
          return (
            (await files.write.reverse?.([reversal], tools))?.get(reversal) ?? { status: 'tried' }
          );
        }),
      tidy: (_, step, writer) => files.write.tidy?.(targetIn(step), step, writer),
    },
    show: {
      describe: (claim, key) =>
        `${targetOf(key, claim)}${claim.bytes ? `, sha256 ${claim.bytes.slice(0, 12)}` : ''}`,
      summarise({ key, declared, actual, acknowledged }) {
        const version = pinFor(key)?.version;
        if (actual && actual.bytes !== acknowledged?.bytes)
          return `${targetOf(key, declared)} is not what niwa installed`;
        return version ? `install ${version}` : 'not pinned yet: run `niwa update`';
      },
    },
    async upstream(declarations) {
      const answers = new Map<string, Upstream>();
      for (const { key } of declarations) {
        const pin = pinFor(key);
        try {
          const latest = (await github.release(key)).tag_name.replace(/^v+/, '');
          if (pin && pin.version !== latest) await pinnedRelease(github, key, pin);
          answers.set(key, {
            status: 'there',
            newer: pin && pin.version !== latest ? latest : undefined,
          });
        } catch (error) {
          answers.set(key, {
            status: error instanceof GitHubError ? error.status : 'unreachable',
            detail: problemOf(error).message,
          });
        }
      }
      return answers;
    },
  });
}
