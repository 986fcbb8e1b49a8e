import path from 'node:path';
import { filesBelow, removeTree } from '@niwa/files';
import { inTurn, type Surroundings } from '@niwa/kind';
import {
  type ApplyTools,
  type Attempt,
  type Change,
  type Declaration,
  effectFields,
  NiwaError,
  type PreparedChange,
  type Step,
  type Writing,
} from '@niwa/model';
import * as z from 'zod';
import { GitHub } from '../github/client.ts';
import { alone } from '../programs/hooks.ts';
import { withScratch } from '../programs/scratch.ts';
import { type Binary, binOf, repoOf, targetOf } from './binary.ts';
import { locateAsset, pinFor } from './pins.ts';
import type { Spec } from './spec.ts';
import { type Unpacked, unpack } from './unpack.ts';

/** The rest of an effect is what the file's own kind recorded. */
const recorded = z.object({ path: z.string() });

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

export function releaseWriting({ machine, files }: Surroundings): Writing<Spec, Binary> {
  const github = new GitHub(machine);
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
    const [repo, pin] = [repoOf(key), pinFor(machine, key)];
    if (!pin)
      throw new NiwaError('config', {
        message: 'it is not pinned in niwa.lock',
        remedy: `Run \`niwa update ${repo}\`.`,
      });
    const { name, sha256, tag } = await locateAsset(machine, declared, pin);

    return withScratch(
      machine,
      tools.writer,
      `${machine.paths.data}/niwa/releases/.incoming`,
      async (folder) => {
        const download = `${folder}/asset`;
        await github.download(repo, tag, name, download, tools);
        const digest = machine.files.digest(download);
        if (digest !== sha256) {
          throw new NiwaError('machine', {
            message: `${name} has the wrong hash: its sha256 is ${digest}, and the lock says ${sha256}`,
            remedy: pin.assets
              ? `It was replaced upstream or tampered with. If you trust it, run \`niwa update ${repo}\`.`
              : `This pin has one hash, perhaps for another processor. \`niwa update ${repo}\` pins them all.`,
          });
        }
        const unpacked = await unpack(machine, tools.writer, download, name, binOf(key, declared));
        const bytes = machine.files.digest(unpacked.binary);
        await tools.amend({ ...change, declared: { ...declared, bytes } }, change.effect);
        const file: Partial<Declaration> = unpacked.tree
          ? { spec: { to: await keepTree(unpacked, sha256, tools) }, bytes: undefined }
          : { spec: { mode: 0o755 }, bytes, content: { copyOf: unpacked.binary } };
        return alone(asFile(change, file), (all) => files.write.apply(all, tools));
      },
    );
  };

  return {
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
      inTurn(changes, (change) => alone(asFile(change), (all) => files.write.remove?.(all, tools))),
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
        return alone(reversal, (all) => files.write.reverse?.(all, tools));
      }),
    tidy: (_, step, writer) => files.write.tidy?.(targetIn(step), step, writer),
  };
}
