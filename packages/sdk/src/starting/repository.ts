import { gitCommand, type Machine, type Writer } from '@niwa/model';
import { gitRemedy } from '@niwa/write-back/git';

/** Makes the config a git repository, unless it is one. Returns a note if it could not. */
export async function startRepository(machine: Machine, writer: Writer): Promise<string[]> {
  const at = machine.paths.config;
  if (machine.files.stat(`${at}/.git`)) return [];
  const { failure } = await writer.run(
    gitCommand(['init', '-q', '-b', 'main'], { at, seconds: 30 }),
  );
  if (!failure) return [];
  return [`The config is not a git repository yet: ${failure}. ${gitRemedy(machine) ?? ''}`.trim()];
}
