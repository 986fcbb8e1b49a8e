// What a kind supplies for `niwa upgrade`. A package goes by its name: what its tool stores it under.
import type { Problem } from './diagnostic.ts';
import type { Declaration, Identity } from './resource.ts';
import type { Json } from './tagged.ts';
import type { Value } from './value.ts';
import type { Attempts, Tools } from './work.ts';

export interface Installed {
  readonly version: string;
  /** What a person calls it, where its name is only a number. */
  readonly title?: string;
  /** The packages of its kind that it was built against. Those that moved together go back together. */
  readonly needs?: readonly string[];
}

/** What a tool has to say of a package that is not simply current. */
export type Newer =
  | { readonly to: string; readonly held?: undefined; readonly problem?: undefined }
  /** It is to be left alone, and `held` says why. */
  | { readonly to?: string; readonly held: string; readonly problem?: undefined }
  /** The tool could not tell whether there is a newer one. */
  | { readonly to?: undefined; readonly held?: undefined; readonly problem: Problem };

/** One package on its way from one version to another. */
export interface Move {
  readonly identity: Identity;
  readonly name: string;
  readonly from: string;
  /** In an undo, the version that the upgrade left, if it left one. */
  readonly to?: string;
  /** What `keep` returned. It comes from the journal, so check its shape. */
  readonly kept?: Json;
}

export interface WayBack {
  /** Runs before anything moves, for all that might. It may archive, and changes nothing else. */
  keep(move: Move, tools: Tools): Json | Promise<Json>;
  /** Why the old version can no longer be had, if that is so. */
  lost(move: Move): string | undefined | Promise<string | undefined>;
  /** After a crash it is called again, even if the old version is back, to finish whatever is left. */
  rollBack(moves: readonly Move[], tools: Tools): Promise<Attempts<Move>>;
}

export interface Upgrading<Spec extends Value = Value> {
  /** The most moves in one call of `apply`. Unlimited when absent. */
  readonly batchSize?: number;
  /** Other kinds whose packages its tool may move on the way. */
  readonly disturbs?: readonly string[];
  /** By default, its key. */
  nameOf?(declaration: Declaration<Spec>): string;
  /** Why its line keeps it from moving, if it does. */
  heldBy?(declaration: Declaration<Spec>): string | undefined;
  /** By name: those of these that are there, and every other that upgrading them could move. No network. */
  installed(names: readonly string[]): Promise<ReadonlyMap<string, Installed>>;
  /** By name: what is newer for these, and for any others that the tool will move beside them. */
  newer(names: readonly string[]): Promise<ReadonlyMap<string, Newer>>;
  /** The engine reads `installed` again before it believes a success. */
  apply(moves: readonly Move[], tools: Tools): Promise<Attempts<Move>>;
  /** How undo takes a move back, or else a few words on why it cannot. */
  readonly wayBack: WayBack | string;
}
