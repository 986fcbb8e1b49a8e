import fs from 'node:fs';
import { sha256 } from '@niwa/files';
import type { ApiPart } from '@niwa/kind';
import {
  type Config,
  type Diagnostic,
  formatLocation,
  type Machine,
  NiwaError,
  type Run,
} from '@niwa/model';
import { Api, type ApiEntry } from './api.ts';
import { runVm } from './engine.ts';
import { Evaluation, type Setting } from './evaluation.ts';
import { type FlatFile, flatCopy } from './flat-copy.ts';
import { findHostFile } from './host-file.ts';
import { lasting } from './lasting.ts';
import { ENTRY, Repo } from './repo.ts';

export interface LuauOptions {
  readonly machine: Machine;
  readonly parts: readonly ApiPart[];
  /** Also compiles the files that this machine does not load. */
  readonly compileAll?: boolean;
  /** The names that this machine has had, the latest first. */
  readonly formerNames?: () => Promise<readonly string[]>;
  /** Hears each `print` once, however many passes make it. */
  readonly print?: (text: string) => void;
}

export interface LuauConfig {
  readonly config: Config;
  /** Changes when a pass has read other text than the one before. */
  revision(): string;
  exists(): boolean;
  /** The file that runs first. Throws if there is none. */
  entry(): string;
  /** What the passes so far have had to say, short of an error. */
  warnings(): Diagnostic[];
  /** The entry file, and every Luau file under `modules/` and `hosts/`. */
  scripts(): string[];
  /** One of them. Throws if the compiler could not take it: too large, or not text. */
  source(file: string): Uint8Array;
  /** This machine's own file under `hosts/`, whether or not it is there yet. Nothing, if it has no name. */
  hostFile(): Promise<string | undefined>;
  /** The files under `modules/` that no pass so far has required. */
  unusedModules(): string[];
  /** Every call and fact below `niwa`, for the reference. */
  entries(): ApiEntry[];
  /** The API's types, as a Luau module. */
  types(): string;
  /** The scripts, all that they require and these types for the API, as one folder for a type checker. */
  flatCopy(types: string): FlatFile[];
}

/** The Luau config in the machine's config repo. Each pass runs in a VM of its own. */
export function luauConfig({
  machine,
  parts,
  compileAll,
  formerNames,
  print,
}: LuauOptions): LuauConfig {
  const api = new Api(machine, parts);
  const repo = new Repo(machine);
  const loaded = new Set<string>();
  /** As the latest pass that does not act has read them. The pass that acts runs these, and no later save. */
  const sources = new Map<string, Uint8Array>();
  const printed = new Set<string>();
  const warnings = new Map<string, Diagnostic>();
  const entry = (): string => {
    if (repo.has(ENTRY)) return ENTRY;
    throw new NiwaError('config', {
      message: `there is no config: ${machine.paths.config}/${ENTRY} does not exist`,
      remedy: 'Run `niwa init` to make one from this machine, or give --config its folder.',
    });
  };
  const scripts = (): string[] => [entry(), ...repo.scripts('modules'), ...repo.scripts('hosts')];

  const evaluate = async (
    run: Run,
    hearing: Pick<Setting, 'warn' | 'print'>,
    reread: boolean,
  ): Promise<void> => {
    entry();
    for (const part of parts) part.beforePass?.();
    const source = fs.readFileSync(new URL('../dist/prelude.luau', import.meta.url));
    const evaluation = new Evaluation(
      {
        ...hearing,
        machine,
        api,
        repo,
        formerNames,
        compile: compileAll ? scripts() : [],
        source(file) {
          const text = (!reread && sources.get(file)) || repo.source(file);
          sources.set(file, text);
          return text;
        },
        loaded: (file) => loaded.add(file),
      },
      run,
    );
    await evaluation.run(runVm, { name: '[niwa]', source });
  };
  const aloud: Pick<Setting, 'warn' | 'print'> = {
    warn: (warning) =>
      warnings.set(
        `${warning.location && formatLocation(warning.location)} ${warning.message}`,
        warning,
      ),
    print(text, turn) {
      if (!printed.has(turn)) print?.(text);
      printed.add(turn);
    },
  };

  return {
    config: lasting(
      (run) => evaluate(run, aloud, run.pass !== 'apply'),
      (run) => evaluate(run, { warn() {}, print() {} }, false),
    ),
    revision: () => Array.from(sources.values(), sha256).join(),
    exists: () => repo.has(ENTRY),
    entry,
    scripts,
    async hostFile() {
      const [{ file }, name] = [
        await findHostFile(machine, repo, formerNames),
        await machine.facts.name(),
      ];
      return file ?? (/^[^/]+$/.test(name) ? `hosts/${name}.luau` : undefined);
    },
    source: (file) => repo.source(file),
    entries: () => api.entries,
    types: () => api.types,
    flatCopy: (types) => flatCopy(repo, scripts(), types),
    warnings: () => [...warnings.values()],
    unusedModules: () => repo.scripts('modules').filter((file) => !loaded.has(file)),
  };
}
