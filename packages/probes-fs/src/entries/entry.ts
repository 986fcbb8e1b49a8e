import { isUtf8 } from 'node:buffer';
import { sha256 } from '@niwa/files';
import type { Actual, Claim, Machine, Stat } from '@niwa/model';
import { bearsSecret, recipeOf, type Spec } from './spec.ts';

/** Whatever is at a path. Files, links and directories share this, as each can be in another's way. */
export interface Entry extends Actual<Spec> {
  readonly stat: Stat;
  /** niwa itself put it there, under a declaration of another kind or spelling, and nobody has changed it. */
  readonly inherited?: boolean;
}

/** That nothing is at a path, which is a state of its own where a line asks for it. */
export interface Vacancy extends Actual<Spec> {
  readonly stat?: undefined;
}

export const VACANCY: Vacancy = { spec: { absent: true } };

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
  | { readonly type: 'other' }
  | { readonly type: 'nothing' };

export const SELF = '@self/';
/** The mode of a file that holds a secret, unless its line gives another. */
export const PRIVATE = 0o600;
/** A larger file is not compared line by line. */
export const MOST_TEXT_BYTES: number = 4 * 1024 * 1024;

export function isExecutable(mode: number): boolean {
  return (mode & 0o100) !== 0;
}

/** Whoever may read it may run it. */
export function withExecutable(mode: number, executable: boolean): number {
  return executable ? mode | 0o100 | ((mode & 0o044) >> 2) : mode & ~0o111;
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
  if (spec.absent) return { type: 'nothing' };
  const isPrivate = recipeOf(claim) && bearsSecret(claim);
  const mode = spec.mode ?? (isPrivate ? withExecutable(PRIVATE, executable) : undefined);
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
        bytes: files.digest(path, stat),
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

/** The text of a file, if it is UTF-8, is not too large to compare, and still has this digest. */
export function textAt({ files }: Machine, path: string, digest?: string): string | undefined {
  const stat = files.follow(path);
  if (stat?.type !== 'file' || stat.size > MOST_TEXT_BYTES) return undefined;
  const bytes = files.read(path);
  const isText = isUtf8(bytes) && !bytes.includes(0) && sha256(bytes) === digest;
  return isText ? Buffer.from(bytes).toString() : undefined;
}

/** `./x/` and `x` lead to one place. */
const bare = (path: string): string => path.replace(/^\.\/|(?<=.)\/+$/g, '');

/**
 * A mode counts only when it is claimed. An execute bit that the source has must be there; one
 * that it lacks is let be, unless niwa put it there (`earlier`) from a source that has lost it.
 */
export function satisfies(state: Shape, claim: Shape, earlier?: Shape): boolean {
  if (claim.type === 'nothing') return state.type === 'nothing';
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
