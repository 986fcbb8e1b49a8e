// brew deletes a cask's apps when it uninstalls or reinstalls it, and when any step of an install
// fails, those that it has only adopted included. So each is copied to the archive first. The step's
// effect names the copies, and what has become of the cask decides what becomes of them.
import path from 'node:path';
import { removeTree } from '@niwa/files';
import { type Effect, effectName, type Machine, type Step, type Writer } from '@niwa/model';
import { findInstallation } from '../homebrew/installation.ts';
import { KINDS } from './calls.ts';
import {
  type AppCopy,
  copiedBeside,
  copiesOf,
  REPLACED,
  UNTOUCHED,
  withFields,
} from './effects.ts';
import { isBroken } from './flaws.ts';
import type { BrewJob } from './job.ts';
import type { Shelf } from './package.ts';
import { besideOf, dropIfNeedless, hasCopy, keep, putBack } from './safekeeping.ts';
import { openShelf } from './shelf.ts';

/** Records `effect` with a copy of each of `files`, makes those copies, and returns what it recorded. */
export async function keepCopies<T extends { readonly key: string }>(
  { machine, tools, amend }: BrewJob<T>,
  change: T,
  effect: Effect,
  files: readonly string[],
): Promise<Effect> {
  const copies = files.map((file): AppCopy => {
    const place = tools.archive.placeForFolder(`${KINDS.cask}:${change.key}`);
    const stat = machine.files.stat(file);
    const copy = machine.abbreviate(path.join(place, path.basename(file)));
    return { file, copy, owner: stat && `${stat.owner}:${stat.group}` };
  });
  const recorded = withFields(effect, { copies });
  await amend?.(change, recorded);
  for (const copy of copies) await keep(machine, tools.writer, copy);
  return recorded;
}

/** Once brew's work `isDone`, what it has displaced stays in the archive. Otherwise it comes back. */
export async function settleCopies(
  machine: Machine,
  writer: Writer,
  effect: Effect,
  isDone: boolean,
): Promise<void> {
  // The undo of a replacement uninstalls every app of the cask, and so needs every copy.
  if (isDone && effectName(effect) === REPLACED) return;
  for (const copy of copiesOf(effect))
    await (isDone ? dropIfNeedless : putBack)(machine, writer, copy);
}

export function isWholeCask(shelf: Shelf, name: string): boolean {
  return shelf.find(name)?.flaws.some(isBroken) === false;
}

/** Clears up after a step of a cask that failed or was cut short, or after its undo. */
export async function tidyCask(
  machine: Machine,
  writer: Writer,
  key: string,
  { effect, made }: Step,
): Promise<void> {
  const shelf = openShelf(machine, 'cask');
  for (const file of copiedBeside(effect))
    await putBack(machine, writer, { file, copy: besideOf(file) });
  const isDone = made === null ? !shelf.find(key) : isWholeCask(shelf, made?.context ?? key);
  await settleCopies(machine, writer, effect, isDone);
  // brew's own uninstall would delete the app too, whoever's it is.
  if (effect !== UNTOUCHED && shelf.isHalfInstalled(key)) {
    const remains = `${findInstallation(machine).prefix}/Caskroom/${shelf.canonical(key)}`;
    removeTree(machine.files, writer.files, remains);
  }
}

/** Says where the copies are that a step has left in the archive. */
export function keptNotes(machine: Machine, effect: Effect): string[] {
  return copiesOf(effect)
    .filter((copy) => hasCopy(machine, copy))
    .map(({ file, copy }) => `What was at ${machine.abbreviate(file)} is kept in ${copy}.`);
}
