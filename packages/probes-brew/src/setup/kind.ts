import { ensureFolder } from '@niwa/files';
import {
  gitHubSite,
  type KindDefinition,
  NO_RIGHTS,
  prerequisiteKind,
  runAll,
  type Surroundings,
} from '@niwa/kind';
import type { Attempt, Machine, Tools } from '@niwa/model';
import { brewProblem } from '../homebrew/brew.ts';

const DOWNLOAD_SECONDS = 5 * 60;
/** It may have to install the Command Line Tools first. */
const INSTALL_SECONDS = 3 * 60 * 60;

/** Homebrew's own installer, which must not run as root, and uses sudo without asking. */
async function install(machine: Machine, { writer, signal }: Tools): Promise<Attempt> {
  if (!(await writer.elevate())) return { status: 'blocked', problem: NO_RIGHTS };
  const script = `${machine.paths.state}/homebrew-install.sh`;
  const url = `${gitHubSite(machine)}/Homebrew/install/raw/HEAD/install.sh`;
  ensureFolder(machine.files, writer.files, machine.paths.state, 0o700);
  try {
    // To a file, so that half a script is never run.
    const args = [
      '--fail',
      '--silent',
      '--show-error',
      '--location',
      '--output',
      script,
      '--url',
      url,
    ];
    const fetched = await runAll(writer, [
      { program: 'curl', args, seconds: DOWNLOAD_SECONDS, signal },
    ]);
    if (fetched.status !== 'tried') return fetched;
    const completion = await writer.run({
      program: '/bin/bash',
      args: [script],
      env: { NONINTERACTIVE: '1' },
      seconds: INSTALL_SECONDS,
      mayPrompt: true,
      signal,
    });
    return completion.failure
      ? { status: 'failed', problem: brewProblem('install Homebrew', completion) }
      : { status: 'tried' };
  } finally {
    writer.files.remove(script);
  }
}

export default function homebrew({ machine }: Surroundings): KindDefinition {
  return prerequisiteKind({
    name: 'homebrew',
    doc: 'Homebrew, through its own installer.',
    title: 'Homebrew',
    programs: ['brew'],
    imports: () => import('./imports.ts'),
    isThere: () => machine.findProgram('brew') !== undefined,
    install: (tools) => install(machine, tools),
  });
}
