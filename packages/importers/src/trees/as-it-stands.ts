import type { Dotfile, Placed } from '@niwa/kind/importing';
import type { Machine } from '@niwa/model';

/** For a template that niwa's cannot say: the file that it has made on this machine. */
export function asItStands(
  { files, locate }: Machine,
  file: Placed & { readonly mode: number },
  why: string,
  mayHoldSecret: boolean,
): Dotfile {
  const copyOf = locate(file.target);
  const left = (more: string): Dotfile => ({ ...file, type: 'left', reason: `${why}; ${more}` });
  if (mayHoldSecret) return left('what it makes may hold a secret, so that is not copied');
  if (files.follow(copyOf)?.type !== 'file') return left('this machine has no file that it made');
  const caveat = `it is carried as it stands on this machine, and is no template now: ${why}`;
  return { ...file, type: 'file', content: { copyOf }, caveat };
}
