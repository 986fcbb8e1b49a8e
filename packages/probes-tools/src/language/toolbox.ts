import { filesBelow } from '@niwa/files';
import {
  type Attempt,
  type Command,
  type Completion,
  lastLines,
  type Machine,
  NiwaError,
  type Problem,
  parentOf,
  type Tools,
} from '@niwa/model';
import { archiveAsTar } from '../folders/tarball.ts';
import { findTool } from '../programs/find.ts';
import { offPathNote } from '../programs/on-path.ts';
import { NEUTRAL_FOLDER } from '../programs/run.ts';
import type { Installer, LatestVersions, Order, Run, Tool } from './installer.ts';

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

  latest(tools: ReadonlyMap<string, T>): Promise<LatestVersions> {
    return this.#installer.latest(tools, this.#ask);
  }

  /** Without a recipe, it keeps that of the tool that is there. One that is repaired keeps its version too. */
  async install(order: Pick<Order<T>, 'name'> & Partial<Order<T>>, tools: Tools): Promise<Attempt> {
    const installed = (await this.list())?.get(order.name);
    if (installed?.foreign) {
      const { foreign, flaw } = installed;
      const problem = flaw
        ? { message: `${flaw}, and it is ${foreign}`, remedy: 'Install it from there again.' }
        : {
            message: `it is ${foreign}, which undo could not bring back`,
            remedy: 'Uninstall that first, or leave the version out of its line.',
          };
      return { status: 'failed', problem, untouched: true, alone: true };
    }
    const afresh = order.afresh || installed?.inactive;
    const version = order.version ?? ((afresh && installed?.version) || undefined);
    const recipe = installed?.spec.recipe ?? order.recipe ?? {};
    await this.#archiveEdits(order.name, tools);
    const whole = { ...order, version, afresh, recipe, installed };
    await this.#installer.install(whole, this.#changing(tools), tools);
    const note = installed ? undefined : offPathNote(this.#machine, await this.#installer.bin());
    return { status: 'tried', note };
  }

  async uninstall(name: string, tools: Tools): Promise<Attempt> {
    const foreign = (await this.list())?.get(name)?.foreign;
    if (foreign) return { status: 'needless', note: `it is now ${foreign}` };
    await this.#archiveEdits(name, tools);
    await this.#installer.uninstall(name, this.#changing(tools), tools);
    return { status: 'tried' };
  }

  /** Archives a tool's environment if anything but Python's bytecode has been written there since its install. */
  async #archiveEdits(name: string, tools: Tools): Promise<void> {
    const { files } = this.#machine;
    const environment = this.#installer.environment?.(name);
    if (!environment) return;
    const { folder, receipt } = environment;
    const installedAt = files.stat(`${folder}/${receipt}`)?.modified ?? 0;
    const isEdited = filesBelow(files, folder).some(
      (file) =>
        !file.endsWith('.pyc') && (files.stat(`${folder}/${file}`)?.modified ?? 0) > installedAt,
    );
    const identity = `${this.#installer.name}:${name}`;
    if (isEdited)
      await archiveAsTar(this.#machine, identity, { parent: parentOf(folder), name }, tools);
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
