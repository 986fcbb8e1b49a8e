import { readText } from '@niwa/files';
import { outputOf, perMachine } from '@niwa/kind';
import { type Command, lastLines, type Machine, NiwaError } from '@niwa/model';
import * as z from 'zod';
import { NEUTRAL_FOLDER } from '../programs/run.ts';

const ALIASES = new Map([
  ['nodejs', 'node'],
  ['golang', 'go'],
]);

const listed = z.object({
  version: z.string(),
  requested_version: z.string(),
  install_path: z.string(),
  installed: z.boolean(),
  source: z.object({ path: z.string() }),
});
const listing = z.record(z.string(), z.array(listed));
const prunable = z.record(z.string(), z.array(listed.pick({ version: true })));

/** One version that a global config file asks for. */
export type Listed = z.infer<typeof listed>;

interface Answer {
  readonly tools: z.infer<typeof listing>;
  readonly warnings: readonly string[];
}

export function normaliseTool(name: string): string {
  return ALIASES.get(name) ?? name;
}

/** The name that mise lists a tool under, which has no options in it. */
export function listedName(name: string): string {
  return normaliseTool(name.replace(/^core:|\[.*\]$/g, ''));
}

/** mise files a tool under its name in kebab case. */
export function folderName(tool: string): string {
  const words = listedName(tool)
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .replace(/([A-Z])([A-Z][a-z])/g, '$1 $2');
  return (
    words
      .toLowerCase()
      .match(/[a-z\d]+/g)
      ?.join('-') ?? ''
  );
}

/** What mise has installed and made active. One answer of mise's serves until a fresh one is needed. */
class MiseInstalls {
  readonly #machine: Machine;
  #answer?: Promise<Answer>;
  #programFolders?: Promise<string[]>;

  constructor(machine: Machine) {
    this.#machine = machine;
  }

  /** Makes the next question go to mise. */
  forget(): void {
    this.#answer = undefined;
    this.#programFolders = undefined;
  }

  /** The tools that the global config asks for. */
  async tools(): Promise<string[]> {
    if (!this.#machine.findProgram('mise')) return [];
    this.#answer ??= this.#ask();
    return Object.keys((await this.#answer).tools).map(listedName);
  }

  /** The versions that the global config asks for, in mise's order and not the config's. */
  async requested(tool: string): Promise<readonly Listed[]> {
    if (!this.#machine.findProgram('mise')) return [];
    this.#answer ??= this.#ask();
    const { tools, warnings } = await this.#answer;
    const name = listedName(tool);
    const versions = Object.entries(tools).find(([each]) => listedName(each) === name)?.[1];
    // A request that mise cannot resolve is left out of its list, with only a warning.
    const unresolved = warnings.find((line) => line.includes(`version list for ${name}: `));
    if (versions || !unresolved) return versions ?? [];
    throw new NiwaError('machine', {
      message: `mise cannot tell which version of ${name} is meant`,
      output: unresolved,
      remedy: 'Correct what mise reports.',
    });
  }

  /** The global config file that takes a tool which none of them has yet. */
  get usualFile(): string {
    const { variable, files } = this.#machine;
    const [usual, other] = [`${this.#configFolder}/config.toml`, `${this.#configFolder}/mise.toml`];
    return (
      variable('MISE_GLOBAL_CONFIG_FILE') ??
      (!files.stat(usual) && files.stat(other) ? other : usual)
    );
  }

  /** What the active tools put on `PATH`. */
  programFolders(): Promise<string[]> {
    this.#programFolders ??= outputOf(this.#machine, this.#question('bin-paths')).then((printed) =>
      printed.split('\n').filter((line) => line.startsWith('/')),
    );
    return this.#programFolders;
  }

  /** Whether no config that mise knows of, a project's included, asks for a version. */
  async isUnused(tool: string, version: string): Promise<boolean> {
    const printed = await outputOf(this.#machine, this.#question('ls', '--prunable', '--json'));
    return Object.entries(prunable.parse(JSON.parse(printed))).some(
      ([name, versions]) =>
        listedName(name) === listedName(tool) && versions.some((each) => each.version === version),
    );
  }

  /** The folder that holds a tool's versions. */
  folderOf(tool: string): string {
    const { variable, paths } = this.#machine;
    const installs =
      variable('MISE_INSTALLS_DIR') ??
      `${variable('MISE_DATA_DIR') ?? `${paths.data}/mise`}/installs`;
    return `${installs}/${folderName(tool)}`;
  }

  /** The versions that have a folder, active or not. `latest` and `22` are only links. */
  versions(tool: string): string[] {
    return this.#machine.files
      .list(this.folderOf(tool))
      .flatMap(({ name, type }) => (type === 'directory' ? name : []));
  }

  get #configFolder(): string {
    const { variable, paths } = this.#machine;
    return (
      variable('MISE_CONFIG_DIR') ??
      `${variable('XDG_CONFIG_HOME') ?? `${paths.home}/.config`}/mise`
    );
  }

  /** Whether some request, such as `sub-1:latest`, means nothing without upstream's list of versions. */
  #needsUpstream(): boolean {
    const { files } = this.#machine;
    const configs = [this.#configFolder, `${this.#configFolder}/conf.d`].flatMap((folder) =>
      files.list(folder).flatMap(({ name }) => (name.endsWith('.toml') ? `${folder}/${name}` : [])),
    );
    return [this.usualFile, ...configs].some((file) =>
      /["']sub-[\d.]+:/.test(readText(files, file) ?? ''),
    );
  }

  #question(...args: string[]): Command {
    return {
      program: 'mise',
      args,
      seconds: 120,
      folder: NEUTRAL_FOLDER,
      // Otherwise it asks upstream about each tool that is not installed.
      env: this.#needsUpstream() ? {} : { MISE_OFFLINE: '1' },
    };
  }

  async #ask(): Promise<Answer> {
    const { failure, stdout, stderr } = await this.#machine.query(
      this.#question('ls', '--global', '--json'),
    );
    try {
      if (!failure)
        return { tools: listing.parse(JSON.parse(stdout)), warnings: stderr.split('\n') };
    } catch {
      // It is reported as any other failure is.
    }
    throw new NiwaError('machine', {
      message: `mise did not list its tools: ${failure ?? 'its answer is not a list of them'}`,
      output: lastLines(stderr),
      remedy: 'Run `mise ls --global`, and correct what it reports.',
    });
  }
}

export const installsOf: (machine: Machine) => MiseInstalls = perMachine(
  (machine) => new MiseInstalls(machine),
);
