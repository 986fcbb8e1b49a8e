// An upgrade changes no claim, so its steps are judged by versions, and leave acknowledgements alone.
import { parseIdentity } from '@niwa/identity';
import type { Intent, Settlement } from '@niwa/journal';
import {
  type Acknowledgement,
  effectFields,
  effectName,
  groupBy,
  type Identity,
  type Installed,
  type Move,
  type Problem,
  problemOf,
  type Step,
  type Upgrading,
} from '@niwa/model';
import type { Context } from './context.ts';
import { markUnfinished } from './unfinished.ts';

const UPGRADED = 'Upgraded';

/** A move as the journal keeps it. Its `to` is the step's `left`, as only reading back can tell it. */
export interface RecordedMove extends Move {
  readonly needs: readonly string[];
}

/** What is installed, or why that cannot be told. */
export type Inventory =
  | { readonly packages: ReadonlyMap<string, Installed>; readonly problem?: undefined }
  | { readonly packages?: undefined; readonly problem: Problem };

export function isUpgrade({ effect }: Step): boolean {
  return effectName(effect) === UPGRADED;
}

/** It makes the claim that it found, so a niwa that does not know the effect finds nothing to undo. */
export function stepOf(move: RecordedMove, acknowledged: Acknowledgement | undefined): Step {
  const { identity, name, from, needs, kept } = move;
  const claim = { spec: acknowledged?.spec ?? {} };
  const effect = { [UPGRADED]: { name, from, needs, kept } };
  return { identity, effect, made: claim, found: claim, before: acknowledged ?? null };
}

/** Nothing for any other step, or for a damaged record. */
export function moveOf(step: Step): RecordedMove | undefined {
  const { name, from, needs, kept } = effectFields(step.effect);
  if (!isUpgrade(step) || typeof name !== 'string' || typeof from !== 'string') return undefined;
  const names = Array.isArray(needs) ? needs.map(String) : [];
  return { identity: step.identity, name, from, to: step.left, needs: names, kept };
}

export function upgradingOf({ kinds }: Context, identity: Identity): Upgrading | undefined {
  return kinds.find(parseIdentity(identity).kind)?.upgrade;
}

export async function inventoryOf(
  upgrading: Upgrading | undefined,
  names: readonly string[],
): Promise<Inventory> {
  if (!upgrading) {
    const remedy = 'Use a version of niwa that can.';
    return { problem: { message: 'this niwa cannot upgrade its kind', remedy } };
  }
  try {
    return { packages: await upgrading.installed(names) };
  } catch (error) {
    return { problem: problemOf(error) };
  }
}

/** Unless it is seen at its old version, the step stays, and with it the way back. */
export function settledMove({ identity, name, from }: Move, { packages }: Inventory): Settlement {
  const left = packages?.get(name)?.version;
  return { type: 'settlement', identity, happened: left !== from, left };
}

/** What a dead run's upgrades came to. A version does not show a roll-back to be whole, so that is still to do. */
export async function settleUpgrades(
  context: Context,
  intents: readonly Intent[],
): Promise<Settlement[]> {
  const settlements: Settlement[] = [];
  for (const [upgrading, group] of groupBy(intents, (i) => upgradingOf(context, i.identity))) {
    const names = group.flatMap(({ step }) => moveOf(step)?.name ?? []);
    const inventory = await inventoryOf(upgrading, names);
    for (const { identity, direction, step, beside } of group) {
      const move = direction === 'apply' ? moveOf(step) : undefined;
      const settlement: Settlement = move
        ? settledMove({ ...move, identity }, inventory)
        : { type: 'settlement', identity, happened: false };
      const kind = context.kinds.find(parseIdentity(identity).kind);
      settlements.push(markUnfinished(kind, settlement, undefined, !beside || settlement.happened));
    }
  }
  return settlements;
}
