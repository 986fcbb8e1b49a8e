import type { Actual } from '@niwa/model';
import type { Flaw, Spec } from './spec.ts';
import type { CaskStanzas } from './stanzas.ts';

export type PackageType = 'formula' | 'cask';

export interface BrewDependency {
  /** With its tap, unless that is Homebrew's own. */
  readonly name: string;
  /** The version that was installed at the time. Old receipts do not say. */
  readonly version?: string;
}

/** A formula or a cask that has a receipt. */
export interface Package extends Actual<Spec> {
  /** Its canonical name, whatever it was asked for by. */
  readonly name: string;
  readonly version: string;
  readonly tap?: string;
  /** Somebody asked for it, as opposed to another package needing it. */
  readonly requested: boolean;
  readonly needs: Readonly<Record<PackageType, readonly string[]>>;
  /** The formulae in `needs`, as its receipt describes them. */
  readonly dependencies: readonly BrewDependency[];
  /** By the path that each should have, the targets of its links that are missing from Homebrew's `bin`. */
  readonly lostLinks: ReadonlyMap<string, string>;
  /** What a cask's receipt says that it installed. */
  readonly stanzas: CaskStanzas;
  /** Where a cask's apps and other bundles are. */
  readonly bundles: readonly string[];
  readonly pinned: boolean;
  /** Known only of a formula that is not linked. */
  readonly kegOnly?: boolean;
  readonly flaws: readonly Flaw[];
}

/** One of Homebrew's two stores, read straight from the disk: `brew` takes most of a second. */
export interface Shelf {
  /** The name that a package is stored under, or would be. */
  canonical(name: string): string;
  /** Its new name, if it has been renamed. An alias is not an old name. */
  renamed(name: string): string | undefined;
  find(name: string): Package | undefined;
  /** The version in use of everything that is installed, by name. */
  versions(): Map<string, string>;
  /** A killed install left something that brew takes for the package. */
  isHalfInstalled(name: string): boolean;
}
