import { editedFile } from '@niwa/config-edit';
import { NiwaError, problemOf } from '@niwa/model';
import { ageFileNames, ESCROW, PresentValues, secretsInRepo } from '@niwa/secrets';
import { openRepo } from './repo.ts';
import { secretsInHistory } from './secret-history.ts';
import type { Workspace } from './workspace.ts';

const MOST_PLACES = 10;

/** Where the repo has the value already, which sealing it does nothing about. */
async function exposureNotes(workspace: Workspace, name: string, value: string): Promise<string[]> {
  const { machine, scan } = workspace;
  const values = new Map([[name, value]]);
  const inHistory = await secretsInHistory(workspace, values, 'all').catch((error) => [
    {
      message: `the repo's history was not searched for it: ${problemOf(error).message}`,
      remedy: '`niwa doctor --deep` tries again.',
    },
  ]);
  return [secretsInRepo(machine, new PresentValues(machine, values)), inHistory].flatMap(
    (found) => [
      ...found.slice(0, MOST_PLACES).map(({ message }) => scan.mask(`Warning: ${message}.`)),
      ...found.slice(0, 1).flatMap(({ remedy }) => remedy ?? []),
    ],
  );
}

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
  const isFirst = ageFileNames(workspace.machine).length === 0;
  const { file, content, text } = await workspace.secrets.sealSecret(
    name,
    value,
    workspace.writer(),
  );
  const repo = await openRepo(workspace);
  await repo.write('add', [editedFile(workspace.machine, file, content)]);

  const backedUp = workspace.machine.files.stat(`${workspace.machine.paths.config}/${ESCROW}`);
  const shadowed = await workspace.secrets.mayExist({ name, from: 'keychain' });
  const notes = [
    ...(backedUp ? [] : ['Only this machine has its key. Run `niwa seal-key backup`.']),
    ...(backedUp && isFirst
      ? [
          `${ESCROW} may hold another key than the one that sealed it. \`niwa seal-key backup --force\` makes sure.`,
        ]
      : []),
    ...(shadowed
      ? [
          `The keychain may hold "${name}" too, and that one comes first. To take it out: security delete-generic-password -s niwa -a '${name}'`,
        ]
      : []),
    ...(await exposureNotes(workspace, name, text)),
  ];
  return { file, notes };
}
