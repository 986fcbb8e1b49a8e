import type { Session, Settlement } from '@niwa/journal';
import {
  type Attempt,
  groupBy,
  type Move,
  type Problem,
  type Tools,
  type WayBack,
} from '@niwa/model';
import { attemptAll } from './attempts.ts';
import type { Context } from './context.ts';
import { DAMAGED_RECORD } from './observe.ts';
import type { RunOptions } from './outcome.ts';
import { intentOf, type Undoing, type UndoOutcome } from './reverser.ts';
import { markUnfinished } from './unfinished.ts';
import { type Inventory, inventoryOf, moveOf, upgradingOf } from './upgrade-step.ts';

/** Whether two packages moved in one run, and one was built against the other. */
function areTied(a: Undoing, b: Undoing): boolean {
  const [first, second] = [moveOf(a.step), moveOf(b.step)];
  if (!first || !second || a.entry !== b.entry || a.kind !== b.kind) return false;
  return first.needs.includes(second.name) || second.needs.includes(first.name);
}

/** A step, and those of `steps` that can only go back together with it, in their order. */
export function withTied(step: Undoing, steps: readonly Undoing[]): Undoing[] {
  const tied = new Set([step]);
  for (const each of tied) for (const other of steps) if (areTied(each, other)) tied.add(other);
  return steps.filter((each) => tied.has(each));
}

/** Notes on each upgrade that cannot go back why it `stays`, so that a person hears it beforehand. */
export async function foreseeRollBacks(
  context: Context,
  steps: readonly Undoing[],
): Promise<Undoing[]> {
  const stays = new Map<Undoing, string>();
  const upgrades = steps.filter(({ step, damaged }) => !damaged && moveOf(step));
  for (const [upgrading, group] of groupBy(upgrades, (u) => upgradingOf(context, u.identity))) {
    if (!upgrading) continue;
    const { wayBack } = upgrading;
    if (typeof wayBack === 'string') {
      for (const each of group) stays.set(each, 'cannot be taken back');
      continue;
    }
    const names = group.flatMap(({ step }) => moveOf(step)?.name ?? []);
    const { packages } = await inventoryOf(upgrading, names);
    for (const each of group) {
      const move = moveOf(each.step);
      // What cannot be read is not given up for lost: the roll-back stops at it.
      const lost = move && packages && (await wayBack.lost(move));
      if (!lost) continue;
      stays.set(each, lost);
      for (const other of packages.has(move.name) ? withTied(each, group) : [])
        if (!stays.has(other)) stays.set(other, `it stays with ${move.name}`);
    }
  }
  return steps.map((each) => (stays.has(each) ? { ...each, stays: stays.get(each) } : each));
}

/** Why undo must stop at a move before it has touched anything, if it must. */
function stopAt(
  move: Move | undefined,
  { packages, problem }: Inventory,
  force: boolean | undefined,
): Pick<UndoOutcome, 'status' | 'problem'> | undefined {
  if (!move || problem) return { status: 'failed', problem: problem ?? DAMAGED_RECORD };
  const now = packages.get(move.name)?.version;
  if (force || [undefined, move.from, move.to].includes(now)) return undefined;
  const remedy = `To put ${move.from} in its place anyway, run \`niwa undo --force\`.`;
  return { status: 'edited', problem: { message: `it has changed to ${now} since`, remedy } };
}

function judge(
  { name, from }: Move,
  attempt: Attempt,
  { packages, problem }: Inventory,
): Pick<UndoOutcome, 'status' | 'problem' | 'note'> {
  if (attempt.status === 'untried') return { status: 'unreached' };
  if ('problem' in attempt) return { status: 'failed', problem: attempt.problem };
  if (attempt.status === 'needless') return { status: 'kept', note: attempt.note };
  if (packages?.get(name)?.version === from) return { status: 'reversed', note: attempt.note };
  const unseen: Problem = {
    message: `it reported no error, but reading it back shows that it is not at ${from}`,
  };
  return { status: 'failed', problem: problem ?? unseen };
}

/** Takes upgrades of one kind back. They may need each other, so a stop at one stops them all. */
export async function rollBack(
  context: Context,
  session: Session,
  batch: readonly Undoing[],
  options: RunOptions & Omit<Tools, 'archive'>,
): Promise<UndoOutcome[]> {
  const { writer, signal, force, onProgress } = options;
  const upgrading = batch[0] && upgradingOf(context, batch[0].identity);
  const wayBack: WayBack | undefined =
    typeof upgrading?.wayBack === 'string' ? undefined : upgrading?.wayBack;
  const going = batch.filter(({ stays }) => stays === undefined);
  const names = going.flatMap(({ step }) => moveOf(step)?.name ?? []);

  const work = new Map<Move, Undoing>();
  let before: Inventory | undefined;
  for (const each of going) {
    before ??= await inventoryOf(upgrading, names);
    const move = moveOf(each.step);
    const stop = stopAt(move, before, force);
    if (stop) return [{ ...each, ...stop }];
    if (move) work.set(move, each);
  }

  const outcomes: UndoOutcome[] = [];
  const settle = (outcome: UndoOutcome, attempt: Attempt = { status: 'untried' }): void => {
    const happened = ['reversed', 'kept', 'irreversible'].includes(outcome.status);
    const settlement: Settlement = { type: 'settlement', identity: outcome.identity, happened };
    const isTouched = !!signal?.aborted;
    session.note(markUnfinished(context.kinds.find(outcome.kind), settlement, attempt, isTouched));
    outcomes.push(outcome);
  };
  for (const each of batch.filter(({ stays }) => stays !== undefined)) {
    session.note(intentOf(each));
    settle({ ...each, status: wayBack ? 'kept' : 'irreversible', note: each.stays });
  }
  if (!wayBack || work.size === 0) return outcomes;

  const identities = going.map(({ identity }) => identity);
  onProgress?.({ type: 'working', identities, mayPrompt: false });
  for (const { step } of going) await session.archive.unsealFolders(step);
  await session.intend(going.map(intentOf));
  const moves = [...work.keys()];
  const tools = { writer, signal, force, archive: session.archive };
  const attempts = await attemptAll<Move, Move>(moves, () => wayBack.rollBack(moves, tools));
  const after = await inventoryOf(upgrading, names);
  for (const [move, attempt] of attempts) {
    const undoing = work.get(move);
    if (undoing) settle({ ...undoing, ...judge(move, attempt, after) }, attempt);
  }
  onProgress?.({ type: 'settled', count: moves.length });
  return outcomes;
}
