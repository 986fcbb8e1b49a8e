import {
  type Attempt,
  type Command,
  type Completion,
  lastLines,
  type Machine,
  NiwaError,
  type Problem,
  type Tools,
} from '@niwa/model';
import { findTool } from '../programs/find.ts';
import { offPathNote } from '../programs/on-path.ts';
import { NEUTRAL_FOLDER } from '../programs/run.ts';
import type { Installer, Order, Run, Tool } from './installer.ts';

const ASK_SECONDS = 5 * 60;
/** A crate is compiled. */
const INSTALL_SECONDS = 60 * 60;

/** An installer on one machine. It never replaces or removes what no registry could give back. */
export class Toolbox<T extends Tool> {
  readonly missing: Problem;
  readonly #machine: Machine;
  readonly #installer: Installer<T>;

  constructor(machine: Machine, installer: Installer<T>) {
    const { program, formula = program } = installer;
    this.#machine = machine;
    this.#installer = installer;
    this.missing = {
      message: `${program} is not on PATH`,
      remedy: `Declare niwa.brew.formula "${formula}" above it.`,
    };
  }

  /** Nothing, while the program is missing. */
  async list(): Promise<ReadonlyMap<string, T> | undefined> {
    return this.#find() && this.#installer.list(this.#ask);
  }

  latest(tools: ReadonlyMap<string, T>): Promise<ReadonlyMap<string, string>> {
    return this.#installer.latest(tools, this.#ask);
  }

  /** Without a recipe, it keeps that of the tool that is there. */
  async install(order: Pick<Order<T>, 'name'> & Partial<Order<T>>, tools: Tools): Promise<Attempt> {
    const installed = (await this.list())?.get(order.name);
    if (installed?.foreign) {
      const problem = {
        message: `it is ${installed.foreign}, which undo could not bring back`,
        remedy: 'Uninstall that first, or leave the version out of its line.',
      };
      return { status: 'failed', problem, untouched: true, alone: true };
    }
    const recipe = installed?.spec.recipe ?? order.recipe ?? {};
    await this.#installer.install({ ...order, recipe, installed }, this.#changing(tools), tools);
    const note = installed ? undefined : offPathNote(this.#machine, await this.#installer.bin());
    return { status: 'tried', note };
  }

  async uninstall(name: string, tools: Tools): Promise<Attempt> {
    const foreign = (await this.list())?.get(name)?.foreign;
    if (foreign) return { status: 'needless', note: `it is now ${foreign}` };
    await this.#installer.uninstall(name, this.#changing(tools), tools);
    return { status: 'tried' };
  }

  #find(): ReturnType<typeof findTool> {
    return findTool(this.#machine, this.#installer.program, this.#installer.homes?.());
  }

  get #ask(): Run {
    return this.#runner(ASK_SECONDS, (command) => this.#machine.query(command));
  }

  #changing({ writer, signal }: Tools): Run {
    return this.#runner(INSTALL_SECONDS, (command) => writer.run({ ...command, signal }));
  }

  #runner(seconds: number, start: (command: Command) => Promise<Completion>): Run {
    return async (args, own) => {
      const found = this.#find();
      if (!found) throw new NiwaError('machine', this.missing);
      const { program } = found;
      const env = { ...found.env, NO_COLOR: '1', ...own };
      // In a project's folder, its settings would count, and a name could mean a path.
      const { failure, stdout, stderr } = await start({
        program,
        args,
        env,
        seconds,
        folder: NEUTRAL_FOLDER,
      });
      if (!failure) return stdout;
      throw new NiwaError('machine', {
        message: failure,
        output: lastLines(stderr),
        remedy: `Correct what ${program} reports.`,
      });
    };
  }
}
