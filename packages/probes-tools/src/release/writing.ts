import { inTurn, type Surroundings } from '@niwa/kind';
import {
  type ApplyTools,
  type Attempts,
  type Change,
  type Declaration,
  effectFields,
  type PreparedChange,
  type Step,
  type Writing,
} from '@niwa/model';
import * as z from 'zod';
import { alone } from '../programs/hooks.ts';
import { withScratch } from '../programs/scratch.ts';
import { type Binary, binOf, targetOf } from './binary.ts';
import { ProgramSource } from './installing.ts';
import type { Spec } from './spec.ts';
import { treesFolder } from './trees.ts';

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
  const targetIn = ({ effect }: Step): string =>
    machine.abbreviate(recorded.parse(effectFields(effect)).path);

  const install = (
    changes: readonly PreparedChange<Binary>[],
    tools: ApplyTools,
  ): Promise<Attempts<Change<Binary>>> =>
    withScratch(machine, tools.writer, `${treesFolder(machine)}/.incoming`, (scratch) => {
      const source = new ProgramSource(machine, tools, scratch);
      return inTurn(changes, async (change) => {
        if (tools.signal?.aborted) return { status: 'untried' };
        const file = asFile(change, await source.fileFor(change));
        const attempt = await alone(file, (all) => files.write.apply(all, tools));
        tools.advance?.(change);
        return attempt;
      });
    });

  return {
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
    apply: install,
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
