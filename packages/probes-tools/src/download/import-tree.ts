import { type Dotfile, type Finding, findingAt } from '@niwa/kind/importing';
import type { Machine } from '@niwa/model';
import { DOWNLOAD } from './spec.ts';

/** A tree's external files and archives. Files may lie inside an archive's folder, so that goes first. */
export function downloadsIn(machine: Machine, tree: readonly Dotfile[]): Finding[] {
  return tree.flatMap((each) => {
    if (each.type !== 'fetched') return [];
    const { url, unpack, mode } = each;
    const fields = { url, ...(unpack && { unpack }), ...(mode && { mode: mode.toString(8) }) };
    const form = { call: DOWNLOAD, args: [each.target], fields };
    return { ...findingAt(machine, each), early: unpack, form };
  });
}
