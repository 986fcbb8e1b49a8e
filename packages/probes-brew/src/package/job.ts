import type { Claim, Effect, Machine, Step, Tools } from '@niwa/model';
import { type Brew, brewFor } from '../homebrew/brew.ts';
import type { Package, PackageType, Shelf } from './package.ts';
import { openShelf } from './shelf.ts';
import { type Spec, spec } from './spec.ts';

/** A package that is to be there: a change of an apply, or the undo of a removal. */
export interface WantedPackage {
  readonly key: string;
  readonly declared?: Claim<Spec>;
  readonly actual?: Package;
  /** Its last step did not finish, so what is there cannot be trusted. */
  readonly unfinished?: boolean;
  /** For an undo, the removal. */
  readonly step?: Step;
}

/** All that one batch of changes works with. */
export interface BrewJob<T> {
  readonly machine: Machine;
  readonly type: PackageType;
  readonly tools: Tools;
  readonly shelf: Shelf;
  readonly brew: Brew;
  /** Durably replaces a change's recorded effect. An undo has no way to. */
  readonly amend?: (change: T, effect: Effect) => Promise<void>;
}

export function startJob<T>(
  machine: Machine,
  type: PackageType,
  tools: Tools,
  amend?: BrewJob<T>['amend'],
): BrewJob<T> {
  const brew = brewFor(tools, type === 'cask');
  return { machine, type, tools, shelf: openShelf(machine, type), brew, amend };
}

/** The options that its line gives `brew install`. */
export function argsOf(change: WantedPackage | undefined): readonly string[] {
  return spec.safeParse((change?.declared ?? change?.step?.before)?.spec).data?.args ?? [];
}
