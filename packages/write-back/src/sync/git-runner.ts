import {
  type Command,
  type Completion,
  gitCommand,
  lastLines,
  type Machine,
  NiwaError,
  type Writer,
} from '@niwa/model';

/** Enough to check out a large repo on a slow disk. */
const LOCAL_SECONDS = 2 * 60;
/** Enough for a first push on a slow line, or for someone to find their password. */
const WAITING_SECONDS = 5 * 60;

export interface How extends Pick<Command, 'input' | 'env' | 'binary'> {
  /** Another work tree than the config's. */
  readonly at?: string;
  /** It may wait on the network, a hook or a passphrase. */
  readonly waits?: boolean;
}

export interface GitOptions {
  /** Somebody is at the terminal, so git and ssh may ask them for a password. */
  readonly attended?: boolean;
  readonly signal?: AbortSignal;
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

  constructor(machine: Machine, writer: Writer, options: GitOptions) {
    this.machine = machine;
    this.writer = writer;
    this.where = machine.abbreviate(machine.paths.config);
    this.#options = options;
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

  #command(args: readonly string[], { at, waits, ...rest }: How): Command {
    const { attended, signal } = this.#options;
    return gitCommand(args, {
      ...rest,
      at: at ?? this.machine.paths.config,
      seconds: waits ? WAITING_SECONDS : LOCAL_SECONDS,
      mayPrompt: waits && attended,
      signal: waits ? signal : undefined,
    });
  }
}
