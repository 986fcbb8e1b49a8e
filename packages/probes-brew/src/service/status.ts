import path from 'node:path';
import { type Completion, lastLines, type Machine, NiwaError } from '@niwa/model';
import { findInstallation } from '../homebrew/installation.ts';
import { openShelf } from '../package/shelf.ts';

const ASK_SECONDS = 30;

/** The file that `brew services start` writes and `stop` deletes. It stays if the start fails. */
export interface BrewServiceFile {
  readonly name: string;
  /** It was started with sudo. */
  readonly isDaemon: boolean;
}

export function serviceFile(machine: Machine, key: string): BrewServiceFile | undefined {
  const { files, paths, platform } = machine;
  const formula = openShelf(machine, 'formula').canonical(key);
  const daemons = machine.locate('/Library/LaunchDaemons');
  const [folders, ending, legacy] =
    platform === 'darwin'
      ? [[`${paths.home}/Library/LaunchAgents`, daemons], '.plist', 'homebrew.mxcl']
      : [[`${paths.home}/.config/systemd/user`], '.service', 'homebrew'];
  // A formula may choose a label of its own, and keeps the file for it at the top of its keg.
  const own = files
    .list(`${findInstallation(machine).prefix}/opt/${formula}`)
    .flatMap((entry) => (entry.name.endsWith(ending) ? entry.name : []));
  for (const name of [`sh.brew.${formula}${ending}`, `${legacy}.${formula}${ending}`, ...own]) {
    const folder = folders.find((each) => files.stat(`${each}/${name}`));
    if (folder) return { name, isDaemon: folder === daemons };
  }
  return undefined;
}

function unanswered({ failure, stderr }: Completion): NiwaError {
  return new NiwaError('machine', {
    message: `could not ask whether it has started: ${failure}`,
    output: lastLines(stderr),
    remedy: 'See that `brew services list` works.',
  });
}

/** It reads launchd's answer as `brew services list` does, which would take seconds. */
async function hasFailedInLaunchd(
  machine: Machine,
  { name, isDaemon }: BrewServiceFile,
): Promise<boolean> {
  const user = machine.files.follow(machine.paths.home)?.owner;
  // With nobody at the screen, brew loads a service into the user's background domain.
  for (const domain of isDaemon ? ['system'] : [`gui/${user}`, `user/${user}`]) {
    const args = ['print', `${domain}/${path.basename(name, '.plist')}`];
    const completion = await machine.query({ program: 'launchctl', args, seconds: ASK_SECONDS });
    const { code, stdout } = completion;
    if (code === undefined) throw unanswered(completion);
    if (code === 0) return !/\bpid = \d/.test(stdout) && /last exit code = [1-9]/.test(stdout);
  }
  return true;
}

async function hasFailedInSystemd(machine: Machine, { name }: BrewServiceFile): Promise<boolean> {
  const args = ['--user', 'show', '--property=ActiveState', '--', name];
  const completion = await machine.query({ program: 'systemctl', args, seconds: ASK_SECONDS });
  if (completion.failure) throw unanswered(completion);
  return /^ActiveState=failed$/m.test(completion.stdout);
}

/** Whether a registered service was never loaded, or has ended with an error. One that runs on a timer need not be running. */
export function hasFailed(machine: Machine, file: BrewServiceFile): Promise<boolean> {
  return (machine.platform === 'darwin' ? hasFailedInLaunchd : hasFailedInSystemd)(machine, file);
}
