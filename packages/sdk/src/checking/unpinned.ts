import { pinName, readLock } from '@niwa/kind';
import type { Diagnostic, Resource } from '@niwa/model';
import type { App } from '../app.ts';
import { shellWord } from '../words.ts';

/** Those that the lock should have a pin for. */
export function pinnable({ definitions }: App, all: readonly Resource[]): Resource[] {
  return all.filter(({ winner }) => pinName(definitions.get(winner.kind), winner) !== undefined);
}

/** `where` ends the remedy, for resources that may be another machine's. */
export function unpinned(app: App, all: readonly Resource[], where = ''): Diagnostic[] {
  const lock = readLock(app.machine);
  return pinnable(app, all)
    .filter(({ winner }) => !app.definitions.get(winner.kind)?.pin?.isPinned(lock, winner))
    .map(({ identity, winner: { key, location } }) => ({
      message: `${identity} is not pinned as it is declared`,
      remedy: `Run \`niwa update ${shellWord(key)}\`${where}.`,
      location,
    }));
}
