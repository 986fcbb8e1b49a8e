import type { Dotfile, Finding } from '@niwa/kind/importing';
import type { Part } from '../reading.ts';

/** What a tool's folder says. */
export interface Tree {
  readonly dotfiles: readonly Dotfile[];
  /** The scripts and the Brewfiles that the tool itself runs or fills in. */
  readonly parts?: readonly Part[];
  /** What the commands in the tool's own config say. */
  readonly findings?: readonly Finding[];
  /** The tool's own files, which have been read. */
  readonly read?: readonly string[];
}

/** For what has no place in the home folder. */
export function unplaced(type: 'left' | 'needless', from: string, reason: string): Dotfile {
  return { type, from, target: '~', reason };
}

/** The mode that a checkout's file or folder gets. A umask that lets a group write is not carried. */
export function modeLike(mode: number, isRun: boolean): number {
  return (mode & 0o044 ? 0o755 : 0o700) & (isRun ? 0o777 : 0o666);
}
