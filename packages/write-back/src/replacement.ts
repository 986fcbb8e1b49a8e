import {
  type Draft,
  draftDeletion,
  draftEdit,
  type EditRequest,
  NoEdit,
  withCopies,
} from '@niwa/config-edit';
import { type Identity, identicalClaims } from '@niwa/model';
import type { Workspace } from './workspace.ts';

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
