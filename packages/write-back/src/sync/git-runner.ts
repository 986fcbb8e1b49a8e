import {
  type Command,
  type Completion,
  gitCommand,
  lastLines,
  type Machine,
  NiwaError,
  type Writer,
} from '@niwa/model';
import { VERBATIM } from '../git-verbatim.ts';

/** Enough to check out a large repo on a slow disk. */
export const LOCAL_SECONDS = 2 * 60;
/** Enough for a first push on a slow line, or for someone to find their password. */
const WAITING_SECONDS = 5 * 60;

export interface How extends Pick<Command, 'input' | 'env' | 'binary'> {
  /** Another work tree than the config's. */
  readonly at?: string;
  /** It may wait on the network, a hook or a passphrase. */
  readonly waits?: boolean;
  /** The person's own settings for converting files apply, as they otherwise do not. */
  readonly ownSettings?: boolean;
}

export interface GitOptions {
  /** Somebody is at the terminal, so git and ssh may ask them for a password. */
  readonly attended?: boolean;
  readonly signal?: AbortSignal;
}

export const nulJoined = (names: readonly string[]): string =>
  names.map((name) => `${name}\0`).join('');

export const nulSplit = (output: string): string[] => output.split('\0').filter(Boolean);

/** The first name, and how many follow it. */
export function someOf([first, ...others]: readonly string[]): string {
  return others.length > 0 ? `${first} and ${others.length} more` : `${first}`;
}

export function gitError(
  what: string,
  { failure, stdout, stderr }: Completion,
  remedy?: string,
): NiwaError {
  return new NiwaError('machine', {
    message: `could not ${what}: ${failure}`,
    output: lastLines(stderr + stdout),
    remedy,
  });
}

/** git, in the config repo. The methods that return text throw when it fails. */
export class Git {
  readonly machine: Machine;
  readonly writer: Writer;
  /** The repo's folder, as a person writes it. */
  readonly where: string;
  readonly #options: GitOptions;
  readonly #env: Command['env'];

  constructor(machine: Machine, writer: Writer, options: GitOptions, env?: Command['env']) {
    this.machine = machine;
    this.writer = writer;
    this.where = machine.abbreviate(machine.paths.config);
    this.#options = options;
    this.#env = env;
  }

  /** The same, with these variables for every command. */
  with(env: Command['env']): Git {
    return new Git(this.machine, this.writer, this.#options, env);
  }

  /** For a command that only reports, and whose failure is an answer too. */
  ask(args: readonly string[], how: How = {}): Promise<Completion> {
    return this.machine.query(this.#command(args, how));
  }

  /** The first line of the answer, or nothing if there is none. */
  async find(...args: string[]): Promise<string | undefined> {
    const completion = await this.ask(args);
    if (completion.code === undefined) throw gitError('read the config repo', completion);
    return (!completion.failure && completion.stdout.split('\n')[0]) || undefined;
  }

  async read(args: readonly string[], how?: How): Promise<string> {
    const completion = await this.ask(args, how);
    if (completion.failure) throw gitError('read the config repo', completion);
    return completion.stdout;
  }

  attempt(args: readonly string[], how: How = {}): Promise<Completion> {
    return this.writer.run(this.#command(args, how));
  }

  /** `what` ends the sentence "could not …". */
  async change(what: string, args: readonly string[], how?: How): Promise<string> {
    const completion = await this.attempt(args, how);
    if (!completion.failure) return completion.stdout.trim();
    throw gitError(what, completion, 'See to what git says, then run `niwa sync` again.');
  }

  #command(args: readonly string[], { at, waits, ownSettings, env, ...rest }: How): Command {
    const { attended, signal } = this.#options;
    return gitCommand(ownSettings ? args : [...VERBATIM, ...args], {
      ...rest,
      env: { ...this.#env, ...env },
      at: at ?? this.machine.paths.config,
      seconds: waits ? WAITING_SECONDS : LOCAL_SECONDS,
      mayPrompt: waits && attended,
      signal: waits ? signal : undefined,
    });
  }
}
