import path from 'node:path';
import { machineId, readStamps } from '@niwa/journal';
import { type LuauConfig, type LuauOptions, luauConfig } from '@niwa/luau-host';
import { createMachine, createWriter } from '@niwa/machine';
import type {
  Adder,
  Command,
  Completion,
  CredentialScan,
  Kit,
  Machine,
  Provider,
  Resource,
  Secret,
  Services,
  Writer,
} from '@niwa/model';
import { brewKit } from '@niwa/probes-brew';
import { commandKit } from '@niwa/probes-commands';
import { defaultsKit } from '@niwa/probes-defaults';
import { fileKit, fileProvider, repoFileProvider } from '@niwa/probes-fs';
import { systemKit } from '@niwa/probes-system';
import { toolKit } from '@niwa/probes-tools';
import { type Context, check, createContext } from '@niwa/reconcile/engine';
import { looksLikeCredential, Secrets, scanForCredentials, secretKit } from '@niwa/secrets';
import type { GlobalFlags } from './flags.ts';
import { rehearsed } from './rehearsed.ts';
import type { Terminal } from './ui/terminal.ts';
import { tone } from './ui/text.ts';

/** Every kind that niwa has. Adding one is a line here. */
export const KITS: readonly ((machine: Machine, services: Services) => Kit)[] = [
  fileKit,
  brewKit,
  defaultsKit,
  toolKit,
  systemKit,
  commandKit,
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
  readonly adders: readonly Adder[];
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
): { script: Omit<LuauOptions, 'kits'> & { kits: Kit[] }; providers: Provider[] } {
  const services = { files: fileProvider(machine), vault: secrets };
  const kits = [...KITS.map((kit) => kit(machine, services)), secretKit(secrets, heard)];
  const providers = kits
    .flatMap((kit) => kit.providers)
    .map((each) => (machine.sandbox && !each.rehearses ? rehearsed(machine, each) : each));
  return { script: { machine, kits, formerNames: () => formerNames(machine) }, providers };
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
  const { script, providers } = wire(machine, secrets, (secret) =>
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
    adders: script.kits.flatMap((kit) => kit.adders ?? []),
    repoKind: repoFiles.kind,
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
