import { editedFile } from '@niwa/config-edit';
import { NiwaError } from '@niwa/model';
import { ESCROW } from '@niwa/secrets';
import { openRepo } from './repo.ts';
import type { Workspace } from './workspace.ts';

/** Seals a value into the repo. It is asked for only once the name is known to be fit. */
export async function addSecret(
  workspace: Workspace,
  [name = '', ...others]: readonly string[],
  askValue: (name: string) => Promise<string>,
): Promise<{ file: string; notes: string[] }> {
  if (others.length > 0) {
    throw new NiwaError('usage', {
      message: 'niwa add secret takes one name, and asks for the value',
      remedy: 'If the value was on that command line, it is now in your shell history.',
    });
  }
  if (!/^[^/\0\n.-][^/\0\n]*$/.test(name) || name.toLowerCase() === 'seal-key') {
    throw new NiwaError('usage', {
      message: `"${name}" cannot be a secret's name`,
      remedy: 'Use one such as "github-token".',
    });
  }
  workspace.script.scripts();
  const value = await askValue(name);
  const { file, content } = await workspace.secrets.sealSecret(name, value, workspace.writer());
  const repo = await openRepo(workspace);
  await repo.write('add', [editedFile(workspace.machine, file, content)]);

  const backedUp = workspace.machine.files.stat(`${workspace.machine.paths.config}/${ESCROW}`);
  const shadowed = await workspace.secrets.mayExist({ name, from: 'keychain' });
  const notes = [
    ...(backedUp ? [] : ['Only this machine has its key. Run `niwa seal-key backup`.']),
    ...(shadowed
      ? [
          `The keychain may hold "${name}" too, and that one comes first. To take it out: security delete-generic-password -s niwa -a '${name}'`,
        ]
      : []),
  ];
  return { file, notes };
}
