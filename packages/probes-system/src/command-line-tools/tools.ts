import { ensureFolder } from '@niwa/files';
import { runAll } from '@niwa/kind';
import { type Attempt, type Machine, parentOf, type Tools } from '@niwa/model';

const FOLDER = '/Library/Developer/CommandLineTools';
/** While this file is there, softwareupdate lists the tools. */
const REQUEST = '/tmp/.com.apple.dt.CommandLineTools.installondemand.in-progress';
const LIST_SECONDS = 10 * 60;
const INSTALL_SECONDS = 2 * 60 * 60;

export function hasTools(machine: Machine): boolean {
  return machine.hasDeveloperTools?.() ?? false;
}

/** Whether this is a Mac with no git that works, and the tools would bring one. */
export async function gitNeedsTools(machine: Machine): Promise<boolean> {
  return machine.platform === 'darwin' && !machine.findProgram('git') && !hasTools(machine);
}

function newestLabel(listing: string): string | undefined {
  const labels = listing.match(/(?<=^\s*\* (Label: )?)Command Line Tools.*\S/gm) ?? [];
  const versionOf = (label: string): string => label.replace(/.*-/, '');
  return labels
    .filter((label) => !/beta/i.test(label))
    .sort((a, b) => versionOf(a).localeCompare(versionOf(b), 'en', { numeric: true }))
    .at(-1);
}

export async function installTools(
  machine: Machine,
  { writer, signal }: Omit<Tools, 'archive'>,
): Promise<Attempt> {
  const request = (machine.variable('NIWA_ROOT') ?? '') + REQUEST;
  const isOurs = !machine.files.stat(request);
  ensureFolder(machine.files, writer.files, parentOf(request), 0o755);
  if (isOurs) writer.files.create(request, '', 0o644);
  try {
    const list = { program: 'softwareupdate', args: ['-l'], seconds: LIST_SECONDS, signal };
    const label = newestLabel((await writer.run(list)).stdout);
    if (label === undefined) {
      const problem = {
        message: 'Apple did not offer the Command Line Tools',
        remedy:
          'Check the network, or install them with `xcode-select --install`, then run niwa again.',
      };
      return { status: 'failed', problem, untouched: true };
    }
    const asRoot = { seconds: INSTALL_SECONDS, asRoot: true, signal };
    return await runAll(writer, [
      { program: 'softwareupdate', args: ['-i', label], ...asRoot },
      { program: 'xcode-select', args: ['--switch', FOLDER], ...asRoot },
    ]);
  } finally {
    if (isOurs) writer.files.remove(request);
  }
}
