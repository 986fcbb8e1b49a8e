import { removeTree } from '@niwa/files';
import { inTurn, type Surroundings } from '@niwa/kind';
import {
  type ApplyTools,
  type Attempt,
  type Change,
  type Declaration,
  NiwaError,
  type PreparedChange,
  type Writing,
} from '@niwa/model';
import { innermostFirst, inOrderOfUndo, together } from '../folders/order.ts';
import { taboo } from '../folders/place.ts';
import { isSwap, keptNotes, prepareSwap } from '../folders/swap.ts';
import { alone } from '../programs/hooks.ts';
import { scratchFor, withDownload } from './fetch.ts';
import { placeFolder, removeFolder, restoreFolder, tidyFolder } from './folder.ts';
import type { Found } from './observe.ts';
import type { Spec } from './spec.ts';

/** A change to a single download, as the change to a file that it comes down to. */
function asFile<C extends Change<Found>>(change: C, more: Partial<Declaration> = {}): C & Change {
  const { declared, actual } = change;
  return {
    ...change,
    declared: { ...declared, context: undefined, ...more },
    actual: actual?.file,
    acknowledged: undefined,
  };
}

export function downloadWriting({ machine, files }: Surroundings): Writing<Spec, Found> {
  const place = (change: PreparedChange<Found>, tools: ApplyTools): Promise<Attempt> => {
    const {
      key,
      declared: {
        context: pinned,
        spec: { url = '' },
      },
    } = change;
    return withDownload(machine, tools, { key, url }, async (file, digest) => {
      if (digest !== pinned) {
        throw new NiwaError('machine', {
          message: `${url} has the wrong hash: its sha256 is ${digest}, and the lock says ${pinned}`,
          remedy: `It has changed upstream or was tampered with. If you trust it, run \`niwa update ${key}\`.`,
        });
      }
      if (isSwap(change)) return placeFolder(machine, change, file, tools);
      return alone(asFile(change, { content: { copyOf: file } }), (all) =>
        files.write.apply(all, tools),
      );
    });
  };

  return {
    provides: ({ key }, program) => key.endsWith(`/bin/${program}`),
    removable: (key, actual) =>
      !taboo(machine, key) && (!!actual.spec.unpack || actual.bytes !== undefined),
    prepare(change, archive) {
      if (!change.declared.spec.unpack) return files.write.prepare?.(asFile(change), archive) ?? '';
      return {
        [change.removal ? 'UnpackedRemoved' : 'Unpacked']: prepareSwap(machine, change, archive),
      };
    },
    apply: (changes, tools) => together(changes, tools, (change) => place(change, tools)),
    remove: (changes, tools) =>
      inTurn(innermostFirst(changes), (change) =>
        isSwap(change)
          ? removeFolder(machine, change, tools)
          : alone(asFile(change), (all) => files.write.remove?.(all, tools)),
      ),
    reverse: (reversals, tools) =>
      inTurn(inOrderOfUndo(reversals), (each) => {
        const problem = taboo(machine, each.key);
        if (problem) return { status: 'failed', problem };
        return isSwap(each.step)
          ? restoreFolder(machine, each, tools)
          : alone({ ...each, actual: each.actual?.file }, (all) =>
              files.write.reverse?.(all, tools),
            );
      }),
    tidy(key, step, writer) {
      removeTree(machine.files, writer.files, scratchFor(machine, key));
      if (isSwap(step)) tidyFolder(machine, writer.files, key, step);
      else files.write.tidy?.(key, step, writer);
    },
    finish: async (steps, writer) => keptNotes(machine, writer.files, steps),
  };
}
