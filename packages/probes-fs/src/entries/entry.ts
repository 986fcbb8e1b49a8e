import type { Actual, Claim, Machine, Stat } from '@niwa/model';
import { bearsSecret, recipeOf, type Spec } from './spec.ts';

/** Whatever is at a path. Files, links and directories share this, as each can be in another's way. */
export interface Entry extends Actual<Spec> {
  readonly stat: Stat;
  /** niwa itself put it there, under a declaration of another kind, and nobody has changed it. */
  readonly inherited?: boolean;
}

/** What a claim says of a path, whichever of the three states it comes from. */
export type Shape =
  | {
      readonly type: 'file';
      readonly digest: string;
      readonly mode?: number;
      readonly executable: boolean;
    }
  | { readonly type: 'link'; readonly to: string }
  | { readonly type: 'directory'; readonly mode?: number }
  | { readonly type: 'other' };

export const SELF = '@self/';
/** The mode of a file that holds a secret, unless its line gives another. */
export const PRIVATE = 0o600;

export function isExecutable(mode: number): boolean {
  return (mode & 0o100) !== 0;
}

export function formatMode(mode: number): string {
  return mode.toString(8).padStart(3, '0');
}

/** Where a path in a config leads: into the repo, onto the machine, or relative as it stands. */
export function resolvePath(machine: Machine, path: string): string {
  if (path.startsWith(SELF)) return `${machine.paths.config}/${path.slice(SELF.length)}`;
  return path.startsWith('.') ? path : machine.locate(machine.abbreviate(path));
}

export function shapeOf(machine: Machine, claim: Claim<Spec>): Shape {
  const { spec, bytes, context } = claim;
  const { to, executable = false } = spec;
  const mode = spec.mode ?? (recipeOf(claim) && bearsSecret(claim) ? PRIVATE : undefined);
  if (bytes !== undefined) {
    return { type: 'file', digest: bytes, mode, executable };
  }
  if (to !== undefined) return { type: 'link', to: context ?? resolvePath(machine, to) };
  return spec.directory ? { type: 'directory', mode } : { type: 'other' };
}

export function readEntry({ files }: Machine, path: string): Entry | undefined {
  const stat = files.stat(path);
  if (!stat) return undefined;
  const { mode } = stat;
  switch (stat.type) {
    case 'file':
      return {
        stat,
        spec: { mode, executable: isExecutable(mode) },
        bytes: files.digest(path),
        content: { copyOf: path },
      };
    case 'link': {
      const to = files.readLink(path);
      return { stat, spec: { to }, context: to };
    }
    case 'directory':
      return { stat, spec: { directory: true, mode } };
    case 'other':
      return { stat, spec: {} };
  }
}

/** `./x/` and `x` lead to one place. */
const bare = (path: string): string => path.replace(/^\.\/|(?<=.)\/+$/g, '');

/**
 * A mode counts only when it is claimed. An execute bit that the source has must be there; one
 * that it lacks is let be, unless niwa put it there (`earlier`) from a source that has lost it.
 */
export function satisfies(state: Shape, claim: Shape, earlier?: Shape): boolean {
  if (claim.type === 'link' && state.type === 'link') {
    return bare(claim.to) === bare(state.to);
  }
  if (claim.type === 'directory' && state.type === 'directory') {
    return claim.mode === undefined || claim.mode === state.mode;
  }
  if (claim.type !== 'file' || state.type !== 'file' || claim.digest !== state.digest) return false;
  if (claim.mode !== undefined) return claim.mode === state.mode;
  const bitIsOurs = claim.executable || (earlier?.type === 'file' && earlier.executable);
  return !bitIsOurs || claim.executable === state.executable;
}
