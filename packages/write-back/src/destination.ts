import type { Destination } from '@niwa/config-edit';
import { foldName } from '@niwa/model';
import { refusal } from './refusal.ts';
import type { Workspace } from './workspace.ts';

/** Where a person wants new lines. With neither, niwa chooses. */
export interface Placing {
  /** A module, by its name or by its path in the repo. */
  readonly to?: string;
  /** This machine's host file. */
  readonly host?: boolean;
}

function moduleCalled({ script }: Workspace, typed: string): Destination {
  const name = typed.replace(/^(@self\/)?(modules\/)?|\.luau$/g, '');
  if (!/^\w[\w-]*(\/\w[\w-]*)*$/.test(name) || name.startsWith('hosts/'))
    throw refusal(
      `"${typed}" is not a module's name`,
      'Give one such as "cli", for modules/cli.luau, or use --host.',
    );
  const file = name === 'init' ? 'init.luau' : `modules/${name}.luau`;
  return { file: script.scripts().find((each) => foldName(each) === foldName(file)) ?? file };
}

/** The same workspace, with its new lines going there. */
export async function placed<W extends Workspace>(workspace: W, { to, host }: Placing): Promise<W> {
  if (to !== undefined && host)
    throw refusal('a line cannot go to both a module and the host file', 'Give --to or --host.');
  if (to !== undefined) return { ...workspace, destination: moduleCalled(workspace, to) };
  if (!host) return workspace;
  const file = await workspace.script.hostFile();
  if (file === undefined)
    throw refusal('this machine has no name, and so no host file', 'Give it one, or use --to.');
  return { ...workspace, destination: { file, isHost: true } };
}
