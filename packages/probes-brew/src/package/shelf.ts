import type { Machine } from '@niwa/model';
import { findInstallation } from '../homebrew/installation.ts';
import { caskroom } from './caskroom.ts';
import { cellar } from './cellar.ts';
import type { BrewDependency, Package, PackageType, Shelf } from './package.ts';

export function openShelf(machine: Machine, type: PackageType): Shelf {
  return (type === 'cask' ? caskroom : cellar)(machine, findInstallation(machine));
}

export function installed(machine: Machine, type: PackageType): Package[] {
  const shelf = openShelf(machine, type);
  return [...shelf.versions().keys()].flatMap((name) => shelf.find(name) ?? []);
}

/** None, for a package whose receipt is damaged: that is no reason to leave the others alone. */
export function dependenciesOf(shelf: Shelf, name: string): readonly BrewDependency[] {
  try {
    return shelf.find(name)?.dependencies ?? [];
  } catch {
    return [];
  }
}
