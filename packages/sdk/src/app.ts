import path from 'node:path';
import { formatIdentity, parseIdentity } from '@niwa/identity';
import { machineId, readStamps } from '@niwa/journal';
import { type ApiPart, isKind, type KindDefinition, type KindMaker } from '@niwa/kind';
import { type LuauOptions, luauConfig } from '@niwa/luau-host';
import { createMachine, createWriter, type MachineOptions } from '@niwa/machine';
import type { Command, Completion, Diagnostic, Kind, Machine } from '@niwa/model';
import { freeSource, plainFiles } from '@niwa/probes-fs/entries';
import { repoFileKind, repoKey, shortRepoKey } from '@niwa/probes-fs/repo-file';
import { check, createContext, rehearsed } from '@niwa/reconcile/engine';
import { Secrets, secretCalls } from '@niwa/secrets';
import type { Workspace } from '@niwa/write-back';
import { type Quoted, quote } from './diagnostics.ts';
import { givesWay, loadKinds } from './kinds.ts';
import { maskedReport } from './masking.ts';
import { rememberingPaths, rememberingSources } from './remembering.ts';

/** The packages, wired together for one verb. What it has read of the machine, it may keep. */
export interface App extends Workspace {
  /** The repo's own files go by their real paths in the journal, and by their short ones on a screen. */
  shown(identity: string): string;
  warn(warnings: readonly Diagnostic[]): void;
  /** The same config, not yet run, on that machine. What it prints there is not heard. */
  on(machine: Machine): App;
}

export interface AppOptions extends MachineOptions, Pick<LuauOptions, 'compileAll' | 'print'> {
  /** In place of the one that the options describe. */
  readonly machine?: Machine;
  readonly onWarnings?: (warnings: readonly Quoted[]) => void;
  /** Hears that the system is about to ask the person something. */
  readonly onNotice?: (notice: string) => void;
  /** Hears of each program once it has run. */
  readonly onCommand?: (command: Command, completion: Completion) => void;
}

type Runner = (command: Command) => Promise<Completion>;

function traced(run: Runner, onCommand: AppOptions['onCommand']): Runner {
  if (!onCommand) return run;
  return async (command) => {
    const completion = await run(command);
    onCommand(command, completion);
    return completion;
  };
}

/** The names under which this machine has stamped the repo. */
async function formerNames(machine: Machine): Promise<string[]> {
  const { stamps } = readStamps(machine);
  const id = stamps.length > 0 ? await machineId(machine) : '';
  return stamps.filter(({ machine_id }) => machine_id === id).map(({ name }) => name);
}

function wire(
  makers: readonly KindMaker[],
  machine: Machine,
  secrets: Secrets,
): { script: LuauOptions; definitions: KindDefinition[]; kinds: Kind[] } {
  const surroundings = { machine, files: plainFiles(machine), vault: secrets, scan: secrets.gate };
  const made = makers.flatMap((make) => make(surroundings));
  const definitions = made.filter(isKind);
  const parts = [...made, secretCalls(secrets)];
  const kinds = definitions.map((each) =>
    machine.sandbox && !each.write.rehearses ? rehearsed(machine, each) : each,
  );
  return {
    script: { machine, parts, formerNames: () => formerNames(machine) },
    definitions,
    kinds,
  };
}

export function createApp(makers: readonly KindMaker[], options: AppOptions): App {
  const { config, env, unattended, compileAll, print, onWarnings, onCommand } = options;
  const where = {
    config,
    env,
    unattended,
    sandbox: options.sandbox && path.resolve(options.sandbox),
  };
  const real = options.machine ?? createMachine(where);
  const bare = options.machine ?? rememberingSources(real);
  const announce = (notice: string): void => {
    bare.announce?.(notice);
    options.onNotice?.(notice);
  };
  const machine = { ...bare, announce, query: traced(bare.query, onCommand) };
  const secrets = new Secrets(machine);
  const { script, definitions, kinds } = wire(makers, machine, secrets);
  // What is about to be replaced is always read afresh.
  const repoKind = repoFileKind({ ...machine, files: real.files });

  return {
    ...createContext(machine, [...kinds, { ...repoKind, reserved: true }], {
      vault: secrets,
      scan: secrets.gate,
    }),
    scan: secrets.gate,
    secrets,
    script: luauConfig({ ...script, compileAll, print }),
    definitions: new Map(definitions.map((each) => [each.name, each])),
    repoFiles: {
      kind: repoKind.name,
      keyOf: (file) => repoKey(machine, file),
      freeSource: (target, sources, taken) => freeSource(machine, target, sources, taken),
    },
    shown(identity) {
      const { kind, key } = parseIdentity(identity);
      return kind === repoKind.name ? formatIdentity(kind, shortRepoKey(machine, key)) : identity;
    },
    warn: (warnings) => onWarnings?.(maskedReport(secrets.gate, quote(machine, warnings))),
    on: (other) => createApp(makers, { ...options, machine: other, print: undefined }),
    evaluate(given, gather = check) {
      const seen = rememberingPaths(given);
      const wired = wire(makers, seen, secrets);
      return gather(createContext(seen, wired.kinds), luauConfig(wired.script).config);
    },
    writer() {
      const writer = createWriter({ ...where, unprivileged: options.unprivileged });
      return { ...writer, run: traced(writer.run, onCommand) };
    },
  };
}

export async function openApp(
  options: AppOptions,
  extra: readonly KindDefinition[] = [],
): Promise<App> {
  const stays = (part: ApiPart): boolean =>
    !isKind(part) || !extra.some(({ name }) => givesWay(part, name));
  const own = (await loadKinds()).map(
    (make): KindMaker =>
      (surroundings) =>
        [make(surroundings)].flat().filter(stays),
  );
  const app = createApp([...own, () => extra], options);
  await app.secrets.learnAgeFiles();
  return app;
}
