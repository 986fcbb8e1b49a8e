import { type Dotfile, type Finding, findingAt } from '@niwa/kind/importing';
import type { Machine } from '@niwa/model';
import { GIT } from './spec.ts';

/** A tree's submodules and external repositories. Files may lie inside them, so they go first. */
export function clonesIn(machine: Machine, tree: readonly Dotfile[]): Finding[] {
  return tree.flatMap((each) => {
    if (each.type !== 'clone') return [];
    const fields = { url: each.url, ...(each.ref && { ref: each.ref }) };
    const form = { call: GIT, args: [each.target], fields };
    return { ...findingAt(machine, each), early: true, form };
  });
}
