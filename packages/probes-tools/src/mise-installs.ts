import path from 'node:path';
import TOML from '@iarna/toml';
import { type Machine, NiwaError, readText } from '@niwa/model';
import * as z from 'zod';

const ALIASES = new Map([
  ['nodejs', 'node'],
  ['golang', 'go'],
]);

const request = z
  .union([
    z.string(),
    z.number(),
    z.object({ version: z.string() }).transform(({ version }) => version),
  ])
  .transform(String);
/** Of several versions, the first is the one that runs. */
const globalConfig = z.object({
  tools: z
    .record(
      z.string(),
      z.union([request, z.array(request).transform(([first]) => first)]).catch(undefined),
    )
    .default({}),
});

export function normaliseTool(name: string): string {
  return ALIASES.get(name) ?? name;
}

/** mise files a tool under its name in kebab case. */
export function folderName(tool: string): string {
  const words = normaliseTool(tool)
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .replace(/([A-Z])([A-Z][a-z])/g, '$1 $2');
  return (
    words
      .toLowerCase()
      .match(/[a-z\d]+/g)
      ?.join('-') ?? ''
  );
}

/** What mise has installed and made active, read from its files. */
export class MiseInstalls {
  readonly #machine: Machine;
  readonly #installs: string;
  readonly #cache: string;
  readonly #config: string;

  constructor(machine: Machine) {
    const { variable, paths, platform } = machine;
    const cacheHome =
      variable('XDG_CACHE_HOME') ??
      `${paths.home}/${platform === 'darwin' ? 'Library/Caches' : '.cache'}`;
    const configFolder =
      variable('MISE_CONFIG_DIR') ??
      `${variable('XDG_CONFIG_HOME') ?? `${paths.home}/.config`}/mise`;
    this.#machine = machine;
    this.#installs =
      variable('MISE_INSTALLS_DIR') ??
      `${variable('MISE_DATA_DIR') ?? `${paths.data}/mise`}/installs`;
    this.#cache = variable('MISE_CACHE_DIR') ?? `${cacheHome}/mise`;
    this.#config = variable('MISE_GLOBAL_CONFIG_FILE') ?? `${configFolder}/config.toml`;
  }

  /** The version that the global config asks for, as it is written there. */
  requested(tool: string): string | undefined {
    const text = readText(this.#machine.files, this.#config) ?? '';
    try {
      const { tools } = globalConfig.parse(TOML.parse(text.replaceAll('\r\n', '\n')));
      return Object.entries(tools).find(([name]) => normaliseTool(name) === tool)?.[1];
    } catch {
      throw new NiwaError('machine', {
        message: `${this.#config} is not valid TOML`,
        remedy: 'Repair it.',
      });
    }
  }

  /** Whole installs, oldest first. `latest` and `22` are only links, and a killed install is marked. */
  versions(tool: string): string[] {
    const { files } = this.#machine;
    const folder = folderName(tool);
    return files
      .list(`${this.#installs}/${folder}`)
      .filter(
        ({ name, type }) =>
          type === 'directory' && !files.stat(`${this.#cache}/${folder}/${name}/incomplete`),
      )
      .map(({ name }) => name)
      .sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
  }

  /** The installed version that a request comes to. */
  resolve(tool: string, requested: string): string | undefined {
    const versions = this.versions(tool);
    const named = `${this.#installs}/${folderName(tool)}/${requested}`;
    const linked = this.#machine.files.follow(named) && this.#machine.files.realPath(named);
    if (linked && versions.includes(path.basename(linked))) return path.basename(linked);
    // `mise link` makes a version that is a link to somewhere else.
    if (linked && !linked.includes(`/${folderName(tool)}/`)) return requested;
    return versions.findLast(
      (version) => requested === 'latest' || version.startsWith(`${requested}.`),
    );
  }

  /** The folder of programs of a tool's active version. */
  binFolder(tool: string): string | undefined {
    const requested = this.requested(tool);
    const version = requested && this.resolve(tool, requested);
    return version && `${this.#installs}/${folderName(tool)}/${version}/bin`;
  }
}
