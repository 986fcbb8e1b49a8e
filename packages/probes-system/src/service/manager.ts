import type { Claim, Machine, Problem, Value, Writer } from '@niwa/model';
import type { Job } from './call.ts';

/** What each of a job's files says, in the order of `targets`. `false` is a file that is not there. */
export type Definition = readonly Value[];

export interface JobStatus {
  readonly loaded: boolean;
  /** The manager's word that the job could not be started, or keeps ending when it should stay up. */
  readonly failure?: string;
}

/** What runs a user's jobs: launchd on a Mac, and systemd on Linux. */
export interface Manager {
  readonly name: string;
  /** What it calls a job's file. */
  readonly noun: string;
  /** Why there is none here, if there is none. */
  readonly lacking?: string;
  /** The only folders in which it looks a bare program name up. A job's PATH is for its children. */
  readonly systemPath: string;
  targets(label: string): readonly string[];
  /** Nothing, for a claim that is only of some bytes. The claim's context is its PATH. */
  definition(label: string, claim: Claim<Job>): Definition | undefined;
  /** As much of a definition as a line can say. */
  jobOf(definition: Definition): Job;
  parse(bytes: Uint8Array): Value;
  format(file: Value): string;
  /** One for each label. */
  statuses(labels: readonly string[]): Promise<JobStatus[]>;
  /** Returns why it is not loaded, if it is not. It never starts a scheduled job early. */
  load(writer: Writer, label: string): Promise<Problem | undefined>;
  /** Returns why it is still loaded, if it is. */
  unload(writer: Writer, label: string): Promise<Problem | undefined>;
  /** Tells it that files have changed. */
  refresh?(writer: Writer): Promise<unknown>;
}

/** A manager's own PATH has neither Homebrew nor the user's programs on it. */
export function usablePath({ paths, platform }: Machine): string {
  const brew = platform === 'darwin' ? '/opt/homebrew' : '/home/linuxbrew/.linuxbrew';
  return `${paths.home}/.local/bin:${brew}/bin:${brew}/sbin:/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin`;
}

/** There is no shell to do this. */
export function expandHome(machine: Machine, word: string): string {
  return word.startsWith('~/') ? machine.paths.home + word.slice(1) : word;
}

/** A job with every path whole, and its PATH among its variables. */
export function expanded(machine: Machine, { spec, context }: Claim<Job>): Job {
  const whole = (word: string): string => expandHome(machine, word);
  const folder = (path?: string): string | undefined =>
    path && whole(path).replace(/(?<=.)\/+$/, '');
  const own = Object.entries(spec.env ?? {}).map(([name, value]) => [name, whole(value)]);
  const env = { ...(context && { PATH: context }), ...Object.fromEntries(own) };
  return {
    ...spec,
    program: spec.program?.map(whole),
    env: Object.keys(env).length > 0 ? env : undefined,
    directory: folder(spec.directory),
    logs: folder(spec.logs),
  };
}
