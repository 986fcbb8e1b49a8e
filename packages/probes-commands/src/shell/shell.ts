import { ensureFolder } from '@niwa/files';
import { perMachine } from '@niwa/kind';
import type { Completion, Machine, Tools } from '@niwa/model';
import { commandLine, commandOf, type Invocation } from './command.ts';

/** More than an error ever quotes of a command's output. */
const ENDING_LENGTH = 4096;

const CALLS_SUDO = /(^|[\n;&|({`]|\b(then|do|else|exec|xargs))\s*(\/usr\/bin\/)?sudo\s/;

function callsSudo(invocation: Invocation): boolean {
  return typeof invocation === 'string'
    ? CALLS_SUDO.test(invocation)
    : /^(\/usr\/bin\/)?sudo$/.test(invocation[0]);
}

export interface How {
  readonly seconds: number;
  readonly privileged?: boolean;
  readonly capture?: boolean;
  /** A script of the repo to run, of which the command is then only the name. */
  readonly script?: {
    readonly file: string;
    readonly text: string;
    readonly args: readonly string[];
  };
}

/** Runs the config's commands, and keeps all that they print, masked, in `run.log`, for the latest run. */
export class Shell {
  readonly #log: string;
  readonly #machine: Machine;
  #started = false;

  constructor(machine: Machine) {
    this.#log = `${machine.paths.state}/run.log`;
    this.#machine = machine;
  }

  get whereOutputIs(): string {
    return `All of its output is in ${this.#machine.abbreviate(this.#log)}.`;
  }

  /** Its output goes straight to the log, and `stderr` is the end of it. With `capture`, it comes back whole. */
  async run(
    command: Invocation,
    { script, ...how }: How,
    { writer, signal, scan }: Tools,
  ): Promise<Completion> {
    const { files, paths } = this.#machine;
    // A command that calls sudo itself means the rest of it to run as the user.
    const asRoot = how.privileged && !callsSudo(script?.text ?? command);
    if (how.privileged && !(await writer.elevate()))
      return { stdout: '', stderr: '', failure: 'no rights', denied: true };

    ensureFolder(files, writer.files, paths.state, 0o700);
    if (!this.#started) writer.files.remove(this.#log);
    this.#started = true;
    const mask = scan?.outputMasker() ?? String;
    writer.files.append(this.#log, mask(`$ ${commandLine(command)}\n`));
    let ending = '';
    const log = (printed: string): void => {
      const text = mask(printed);
      writer.files.append(this.#log, text);
      ending = (ending + text).slice(-ENDING_LENGTH);
    };
    const completion = await writer.run({
      ...commandOf(command, how.seconds),
      // Its path and arguments are not parsed, and the shell runs a script that has no "#!" itself.
      ...(script && {
        args: ['-c', 'exec "$0" "$@"', script.file, ...script.args],
        folder: paths.config,
      }),
      asRoot,
      mayPrompt: true,
      signal,
      onOutput: how.capture ? undefined : log,
    });
    if (how.capture) log(completion.stdout + completion.stderr);
    const stderr = how.capture ? completion.stderr : ending;
    const failure = completion.failure?.replace(/^(\/bin\/sh|sudo) /, 'it ');
    if (failure) writer.files.append(this.#log, `[${failure}]\n`);
    return { ...completion, stderr, failure };
  }
}

/** One for all of a run's commands, as they share the log. */
export const shellOf: (machine: Machine) => Shell = perMachine((machine) => new Shell(machine));
