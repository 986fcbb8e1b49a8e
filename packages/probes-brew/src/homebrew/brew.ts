import {
  type Command,
  type Completion,
  lastLines,
  type Machine,
  type Problem,
  type Tools,
} from '@niwa/model';

/** A build from source can take this long, and Intel Macs get no new bottles. */
const INSTALL_SECONDS = 2 * 60 * 60;
const ASK_SECONDS = 120;

/**
 * brew is to do nothing on the way that it can leave. Its check of dependents stays on, since that
 * repairs whatever was linked to a library that it had to upgrade.
 */
const NO_SIDE_EFFECTS = [
  'INSTALL_UPGRADE',
  'INSTALL_CLEANUP',
  'AUTOREMOVE',
  'ASK',
  'ENV_HINTS',
  'COLOR',
  'EMOJI',
].map((name) => `HOMEBREW_NO_${name}`);

/** The variable by which `ps` shows that niwa started a brew. brew drops any without its own prefix. */
export const STARTED_BY_NIWA = 'HOMEBREW_STARTED_BY_NIWA';

const VARIABLES: Readonly<Record<string, string>> = Object.fromEntries(
  [...NO_SIDE_EFFECTS, STARTED_BY_NIWA].map((name) => [name, '1']),
);

export type Brew = (...args: string[]) => Promise<Completion>;

function brewCommand(args: readonly string[], seconds: number): Command {
  return { program: 'brew', args, seconds, env: VARIABLES };
}

/** brew's package data stays as it is: for an upgrade, as it was when its versions were shown. */
const NO_REFRESH = { ...VARIABLES, HOMEBREW_NO_AUTO_UPDATE: '1' };

export function askBrew(
  machine: Machine,
  args: readonly string[],
  env?: Command['env'],
): Promise<Completion> {
  return machine.query({ ...brewCommand(args, ASK_SECONDS), env: { ...VARIABLES, ...env } });
}

/**
 * Runs brew for one batch. The first call may refresh brew's package data, as it would for a
 * person; later ones have no need to.
 */
export function brewFor({ writer, signal }: Tools, mayPrompt: boolean): Brew {
  let env = VARIABLES;
  return (...args) => {
    const command = { ...brewCommand(args, INSTALL_SECONDS), env, mayPrompt, signal };
    if (args[0] === 'install') env = NO_REFRESH;
    return writer.run(command);
  };
}

export function upgradeCommand(...args: string[]): Command {
  const seconds = args.includes('--dry-run') ? ASK_SECONDS : INSTALL_SECONDS;
  return { ...brewCommand(['upgrade', ...args], seconds), env: NO_REFRESH };
}

/** `argument` is the script's `ARGV[0]`. Without the variable, brew would turn developer mode on for good. */
export function rubyCommand(script: string, argument: string): Command {
  const command = brewCommand(['ruby', '-e', script, argument], INSTALL_SECONDS);
  return { ...command, env: { ...VARIABLES, HOMEBREW_DEV_CMD_RUN: '1' } };
}

/** brew's exit status settles nothing, so this is for when the disk has shown that it failed. */
export function brewProblem(task: string, { failure, stderr, stdout }: Completion): Problem {
  const wantsPassword = /sudo: .*(terminal|password|askpass)/.test(stderr);
  return {
    message: wantsPassword
      ? `could not ${task}: it needs an administrator's password, and there was no way to get one`
      : `could not ${task}: ${failure ?? 'brew reported success, but did nothing'}`,
    output: lastLines(stderr.trim() || stdout),
    remedy: wantsPassword
      ? 'Run niwa in a terminal, where the installer can ask for it.'
      : 'Correct what brew reports, then run niwa again.',
  };
}
