import type { Actual } from '@niwa/model';
import type { Flaw, Spec } from './spec.ts';

export type PackageType = 'formula' | 'cask';

/** A formula or a cask that has a receipt. */
export interface Package extends Actual<Spec> {
  /** Its canonical name, whatever it was asked for by. */
  readonly name: string;
  readonly version: string;
  readonly tap?: string;
  /** Somebody asked for it, as opposed to another package needing it. */
  readonly requested: boolean;
  readonly needs: Readonly<Record<PackageType, readonly string[]>>;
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
