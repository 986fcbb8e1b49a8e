import {
  type Draft,
  draftDeletion,
  draftEdit,
  type EditRequest,
  loadParser,
  luauReader,
  NoEdit,
  withCopies,
} from '@niwa/config-edit';
import {
  formatLocation,
  type Identity,
  identicalClaims,
  type Location,
  type Machine,
} from '@niwa/model';
import type { Workspace } from './workspace.ts';

/** A new line stands at the end of its file, so it would lose any condition that the old one was under. */
async function refuseIfNested(machine: Machine, location: Location): Promise<void> {
  const text = luauReader(machine)(location.file);
  if (text === undefined) return;
  const row = location.line - 1;
  const isOwnStatement = (await loadParser())(text, (chunk) =>
    chunk.namedChildren.some(
      (node) =>
        node?.type === 'function_call' &&
        node.startPosition.row <= row &&
        row <= node.endPosition.row,
    ),
  );
  if (!isOwnStatement)
    throw new NoEdit(
      `the call at ${formatLocation(location)} is inside another statement; edit that by hand`,
    );
}

/** One draft that takes the `targets` out of the config, and adds a new line in their place. */
export async function draftReplacement(
  { machine, evaluate, script, destination }: Workspace,
  targets: readonly Identity[],
  request: EditRequest,
): Promise<Draft> {
  if (destination?.isHost)
    throw new NoEdit('a host file cannot take a line away, so it needs a pull without --host');
  const winners = new Map((await evaluate(machine)).map((each) => [each.identity, each.winner]));
  for (const { identity, winner } of request.declared) {
    const now = winners.get(identity);
    if (now && !identicalClaims(now, winner))
      throw new NoEdit('the config has changed meanwhile; run this again');
  }

  for (const identity of targets) {
    const location = winners.get(identity)?.location;
    if (location) await refuseIfNested(machine, location);
  }

  const deletion = await draftDeletion(machine, evaluate, { targets, scripts: script.scripts() });
  const without = withCopies(machine, deletion.files);
  const addition = await draftEdit(without, evaluate, { ...request, declared: [] });
  const cut = new Map(deletion.files.map((file) => [file.to, file]));
  const isAdded = new Set(addition.files.map(({ to }) => to));
  const added = addition.files.map((file) => ({
    ...file,
    replaces: (cut.get(file.to) ?? file).replaces,
  }));
  // The old and the new would conflict, so this order leaves a config that loads wherever a run is stopped.
  const files = [...deletion.files.filter(({ to }) => !isAdded.has(to)), ...added];
  return { ...addition, files };
}
