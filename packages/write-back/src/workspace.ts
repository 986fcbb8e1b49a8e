import type { Destination } from '@niwa/config-edit';
import type { KindDefinition } from '@niwa/kind';
import type { Shelf } from '@niwa/kind/importing';
import type { LuauConfig } from '@niwa/luau-host';
import type { Machine, Resource, Writer } from '@niwa/model';
import type { Context, check, UndoOptions } from '@niwa/reconcile/engine';
import type { Gate, Secrets } from '@niwa/secrets';

/** How the config repo's own files are named and placed. */
export interface RepoFiles {
  /** The kind under which they are written. */
  readonly kind: string;
  /** A file's key, from its path in the repo. */
  keyOf(file: string): string;
  /** Where in the repo a copy of `target` can go, beside the sources in use and those `taken`. */
  freeSource(
    target: string,
    sources: ReadonlySet<string>,
    taken: ReadonlySet<string>,
  ): ReturnType<Shelf['sourceFor']>;
}

/** A config, with the machine that it is for. */
export interface Workspace extends Context {
  readonly script: LuauConfig;
  readonly secrets: Secrets;
  readonly scan: Gate;
  /** By name. */
  readonly definitions: ReadonlyMap<string, KindDefinition>;
  readonly repoFiles: RepoFiles;
  /** Where new lines go, when a person has said. */
  readonly destination?: Destination;
  /** What the config would declare if the machine, and so the repo, were this one. */
  evaluate(machine: Machine, gather?: typeof check): Promise<Resource[]>;
  /** Only the verbs that change things ask for this. */
  writer(): Writer;
}

/** How a caller follows a run, and stops it. */
export interface RunHooks extends Pick<UndoOptions, 'signal' | 'onProgress'> {
  /** From here on, stopping should go through `signal`. */
  readonly onStart?: () => void;
}
