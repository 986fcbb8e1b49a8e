import { below, type Diagnostic, type Machine, type Resource } from '@niwa/model';
import { ConfigRepo } from '@niwa/write-back/git';

const MOST_REPORTED = 10;

/**
 * The Git LFS pointers that these resources draw on, or all of them if the config does not load, and
 * every empty submodule: a source that is one declares nothing, so it cannot be told from an unused one.
 */
export async function gapsInUse(
  machine: Machine,
  resources: readonly Resource[] | undefined,
): Promise<Diagnostic[]> {
  const sources = [...new Set(resources?.flatMap(({ winner }) => winner.source ?? []))];
  const isUsed = (path: string): boolean =>
    !resources || sources.some((source) => below(source, path) !== undefined);
  return (await new ConfigRepo(machine).gaps())
    .filter(({ path, cause }) => cause === 'submodule' || isUsed(path))
    .slice(0, MOST_REPORTED)
    .map(({ message, remedy }) => ({ message, remedy }));
}
