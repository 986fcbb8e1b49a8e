import path from 'node:path';
import { machineId, readStamps } from '@niwa/journal';
import type { KindDefinition, KindMaker } from '@niwa/kind';
import { type LuauConfig, type LuauOptions, luauConfig } from '@niwa/luau-host';
import { createMachine, createWriter } from '@niwa/machine';
import type {
  Command,
  Completion,
  CredentialScan,
  Kind,
  Machine,
  Resource,
  Secret,
  Writer,
} from '@niwa/model';
import brewKinds from '@niwa/probes-brew';
import commandKinds from '@niwa/probes-commands';
import defaultsKinds from '@niwa/probes-defaults';
import fileKinds, { fileProvider, repoFileProvider } from '@niwa/probes-fs';
import systemKinds from '@niwa/probes-system';
import toolKinds from '@niwa/probes-tools';
import { type Context, check, createContext, rehearsed } from '@niwa/reconcile/engine';
import { looksLikeCredential, Secrets, scanForCredentials, secretKit } from '@niwa/secrets';
import type { GlobalFlags } from './flags.ts';
import type { Terminal } from './ui/terminal.ts';
import { tone } from './ui/text.ts';

/** Every kind that niwa has. Adding one is a line here. */
export const KINDS: readonly KindMaker[] = [
  fileKinds,
  brewKinds,
  defaultsKinds,
  toolKinds,
  systemKinds,
  commandKinds,
];

const SCAN: CredentialScan = {
  value: looksLikeCredential,
  lines: (name, bytes) =>
    scanForCredentials(name, bytes).flatMap(({ location }) => location?.line ?? []),
};

/** The packages, wired together. */
export interface App extends Context {
  readonly script: LuauConfig;
  readonly terminal: Terminal;
  readonly secrets: Secrets;
  /** Those that the config has named so far. */
  readonly secretsNamed: ReadonlyMap<string, Secret>;
  /** The lines that the config has printed so far. */
  readonly printed: readonly string[];
  /** By name. */
  readonly definitions: ReadonlyMap<string, KindDefinition>;
  /** The kind under which the config repo's own files are written. */
  readonly repoKind: string;
  /** What the config would declare if the machine, and so the repo, were this one. */
  evaluate(machine: Machine, gather?: typeof check): Promise<Resource[]>;
  /** Only the verbs that change things ask for this. */
  writer(): Writer;
}

interface AppOptions extends Pick<LuauOptions, 'compileAll'>, Pick<Machine, 'unattended'> {
  /** In place of the one that the flags describe. */
  readonly machine?: Machine;
}

type Runner = (command: Command) => Promise<Completion>;

function traced(run: Runner, terminal: Terminal): Runner {
  return async (command) => {
    const completion = await run(command);
    const line = [command.program, ...command.args].join(' ');
    terminal.warn([[tone('quiet', `$ ${line} → ${completion.failure ?? 'ok'}`)]]);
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
  machine: Machine,
  secrets: Secrets,
  heard?: (secret: Secret) => void,
): { script: LuauOptions; definitions: KindDefinition[]; providers: Kind[] } {
  const surroundings = { machine, files: fileProvider(machine), vault: secrets };
  const definitions = KINDS.flatMap((make) => make(surroundings));
  const parts = [...definitions, secretKit(secrets, heard)];
  const providers = definitions.map((each) =>
    machine.sandbox && !each.write.rehearses ? rehearsed(machine, each) : each,
  );
  return {
    script: { machine, parts, formerNames: () => formerNames(machine) },
    definitions,
    providers,
  };
}

export function createApp(
  flags: GlobalFlags,
  terminal: Terminal,
  { compileAll, unattended, machine: given }: AppOptions = {},
): App {
  const options = {
    config: flags.config,
    unattended,
    sandbox: flags.sandboxDir && path.resolve(flags.sandboxDir),
  };
  const trace = (run: Runner): Runner => (flags.debug ? traced(run, terminal) : run);
  const bare = given ?? createMachine(options);
  const machine = { ...bare, query: trace(bare.query) };
  const secrets = new Secrets(machine);
  const secretsNamed = new Map<string, Secret>();
  const { script, definitions, providers } = wire(machine, secrets, (secret) =>
    secretsNamed.set(secret.name, secret),
  );
  const repoFiles = repoFileProvider(machine);
  const printed: string[] = [];
  const print = (text: string): void => {
    const lines = text.split('\n');
    for (const line of lines) printed.push(line);
    terminal.warn(lines);
  };

  return {
    ...createContext(machine, [...providers, repoFiles], { vault: secrets, scan: SCAN }),
    secrets,
    secretsNamed,
    printed,
    terminal,
    script: luauConfig({ ...script, compileAll, print }),
    definitions: new Map(definitions.map((each) => [each.name, each])),
    repoKind: repoFiles.name,
    evaluate(seen, gather = check) {
      const wired = wire(seen, secrets);
      return gather(createContext(seen, wired.providers), luauConfig(wired.script).config);
    },
    writer() {
      const writer = createWriter(options);
      return { ...writer, run: trace(writer.run) };
    },
  };
}
