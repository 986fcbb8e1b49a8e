import type { Dotfile } from '@niwa/kind/importing';
import { below, type Machine, parentOf } from '@niwa/model';
import { attemptOr } from '../reading.ts';

/** Whether a target, as the machine has it now, is really a path in the tree. */
export function leadsInto({ files, locate }: Machine, tree: string, target: string): boolean {
  return attemptOr(
    () => below(files.realPath(tree), files.realPath(locate(target))) !== undefined,
    () => false,
  );
}

/** The links that the old tool has left where niwa would put files, a folded folder's among them. */
export function oldLinks(machine: Machine, tree: string, dotfiles: readonly Dotfile[]): string[] {
  const outermost = (target: string): string =>
    target.includes('/', 2) && leadsInto(machine, tree, parentOf(target))
      ? outermost(parentOf(target))
      : target;
  const links = dotfiles
    .filter(
      ({ type, target }) =>
        /^(file|template|clone)$/.test(type) && leadsInto(machine, tree, target),
    )
    .map(({ target }) => outermost(target));
  return [...new Set(links)];
}
