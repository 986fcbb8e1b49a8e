import { inTurn } from '@niwa/kind';
import {
  type Actual,
  type ApplyTools,
  type Attempt,
  type Change,
  effectFields,
  type Machine,
  NiwaError,
  type PreparedChange,
  type Reversal,
  type Tools,
  type Writing,
} from '@niwa/model';
import { innermostFirst, inOrderOfUndo, together } from '../folders/order.ts';
import { taboo } from '../folders/place.ts';
import { isSwap, keptNotes, LOST, prepareSwap, Swap } from '../folders/swap.ts';
import { runGit } from '../programs/git.ts';
import { forGit, isSameRemote } from './address.ts';
import { Checkout } from './checkout.ts';
import { Repository } from './repository.ts';
import type { Spec } from './spec.ts';

type Clone = Actual<Spec>;

const MOVED = 'CloneMoved';

const tried = (notes: readonly string[]): Attempt => ({
  status: 'tried',
  note: notes.join('; ') || undefined,
});

function checkoutAt(machine: Machine, tools: Tools, key: string): Checkout {
  return new Checkout(machine, tools, machine.locate(key), key);
}

/** The right clone is there, so only its commit is in question. */
export function staysInPlace(
  machine: Machine,
  { declared, actual, removal }: Change<Clone>,
): boolean {
  return !removal && isSameRemote(machine, declared.spec.url, actual?.spec.url);
}

/** A line that is given another address needs no force, so it must not take anyone's work away. */
async function spareWork(machine: Machine, change: Change<Clone>, tools: Tools): Promise<void> {
  const { key, declared, actual, acknowledged } = change;
  if (!isSameRemote(machine, acknowledged?.spec.url, actual?.spec.url)) return;
  const work = await checkoutAt(machine, tools, key).work();
  if (!work) return;
  throw new NiwaError('machine', {
    message: `the clone of ${actual?.spec.url} has ${work}, so it was not replaced`,
    remedy: `To keep it, run \`git remote set-url origin ${declared.spec.url}\` there. Or move it out of the way.`,
  });
}

async function clone(
  machine: Machine,
  change: PreparedChange<Clone>,
  tools: Tools,
): Promise<Attempt> {
  const {
    key,
    actual,
    declared: {
      context: commit,
      spec: { url = '' },
    },
  } = change;
  await spareWork(machine, change, tools);
  const swap = new Swap(machine, tools.writer.files, key, change);
  await swap.stage();
  const args = ['clone', '--quiet', '--origin=origin', '--', forGit(machine, url), swap.staging];
  await runGit(tools, `clone ${url}`, args);
  const checkout = new Checkout(machine, tools, swap.staging, key);
  await (commit ? checkout.moveTo({ commit }) : checkout.updateSubmodules());
  await swap.put(swap.staging, !!actual);
  const head = await Repository.at(machine, swap.path)?.head();
  return tried(head ? [] : ['it is empty, as its default branch has no commit']);
}

async function move(machine: Machine, change: Change<Clone>, tools: ApplyTools): Promise<Attempt> {
  const {
    key,
    declared: {
      context: commit,
      spec: { url },
    },
  } = change;
  const checkout = checkoutAt(machine, tools, key);
  if (!commit) {
    await checkout.repair();
    return tried([]);
  }
  const branch = await checkout.branch();
  if (branch) await tools.amend(change, { [MOVED]: { branch } });
  return tried(await checkout.moveTo({ commit, url }));
}

async function moveBack(
  machine: Machine,
  reversal: Reversal<Clone>,
  tools: Tools,
): Promise<Attempt> {
  const {
    key,
    actual,
    step: { found, effect },
  } = reversal;
  if (!found?.context || !isSameRemote(machine, found.spec.url, actual?.spec.url))
    return { status: 'needless', note: 'there is no such commit to go back to' };
  const { branch } = effectFields(effect);
  return tried(
    await checkoutAt(machine, tools, key).moveTo({
      commit: found.context,
      url: found.spec.url,
      branch: typeof branch === 'string' ? branch : undefined,
    }),
  );
}

async function swapBack(
  machine: Machine,
  reversal: Reversal<Clone>,
  tools: Tools,
): Promise<Attempt> {
  const { key, actual, step } = reversal;
  const work = actual && !tools.force && (await checkoutAt(machine, tools, key).work());
  if (work) {
    throw new NiwaError('machine', {
      message: `it has ${work}`,
      remedy:
        'To take it back anyway, run `niwa undo --force`. The whole folder goes to the archive.',
    });
  }
  const swap = new Swap(machine, tools.writer.files, key, step);
  if (tools.force && swap.isLost(step)) return LOST;
  await swap.reverse(step);
  swap.removeCreated();
  return { status: 'tried' };
}

export function cloneWriting(machine: Machine): Writing<Spec, Clone> {
  return {
    // Whatever a person has put in its place was never niwa's to remove.
    removable: (key, { spec }) => spec.url !== undefined && !taboo(machine, key),
    prepare(change, archive) {
      if (staysInPlace(machine, change)) return MOVED;
      return {
        [change.removal ? 'CloneRemoved' : 'Cloned']: prepareSwap(machine, change, archive),
      };
    },
    apply: (changes, tools) =>
      together(changes, tools, (change) => (isSwap(change) ? clone : move)(machine, change, tools)),
    remove: (changes, { writer }) =>
      inTurn(innermostFirst(changes), async (change) => {
        await new Swap(machine, writer.files, change.key, change).setAside('found');
        return { status: 'tried' };
      }),
    reverse: (reversals, tools) =>
      inTurn(inOrderOfUndo(reversals), (each) => {
        const problem = taboo(machine, each.key);
        if (problem) return { status: 'failed', problem };
        return (isSwap(each.step) ? swapBack : moveBack)(machine, each, tools);
      }),
    tidy(key, step, { files }) {
      if (isSwap(step)) new Swap(machine, files, key, step).tidy(step);
    },
    finish: async (steps, { files }) => keptNotes(machine, files, steps),
  };
}
