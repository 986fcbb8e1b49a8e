import path from 'node:path';
import v8 from 'node:v8';
import { type LuauConfig, luauConfig } from '@niwa/luau-host';
import { createMachine, createWriter } from '@niwa/machine';
import type {
  Adder,
  Command,
  Completion,
  Kit,
  Machine,
  Provider,
  Resource,
  Writer,
} from '@niwa/model';
import { brewKit } from '@niwa/probes-brew';
import { defaultsKit } from '@niwa/probes-defaults';
import { fileKit, repoFileProvider } from '@niwa/probes-fs';
import { type Context, check, createContext } from '@niwa/reconcile';
import type { GlobalFlags } from './flags.ts';
import { rehearsed } from './rehearsed.ts';
import type { Terminal } from './ui/terminal.ts';
import { tone } from './ui/text.ts';

/** Every kind that niwa has. Adding one is a line here. */
const KITS: readonly ((machine: Machine) => Kit)[] = [fileKit, brewKit, defaultsKit];

/** The packages, wired together. */
export interface App extends Context {
  readonly script: LuauConfig;
  readonly terminal: Terminal;
  readonly adders: readonly Adder[];
  /** The kind under which the config repo's own files are written. */
  readonly repoKind: string;
  /** What the config would declare if the machine, and so the repo, were this one. */
  evaluate(machine: Machine): Promise<Resource[]>;
  /** Only the verbs that change things ask for this. */
  writer(): Writer;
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

function wire(machine: Machine): { kits: Kit[]; providers: Provider[] } {
  const kits = KITS.map((kit) => kit(machine));
  const providers = kits
    .flatMap((kit) => kit.providers)
    .map((each) => (machine.sandbox && !each.rehearses ? rehearsed(machine, each) : each));
  return { kits, providers };
}

export function createApp(
  flags: GlobalFlags,
  terminal: Terminal,
  { compileAll = false } = {},
): App {
  // Optimising the Luau VM takes longer than any config runs, and holds up the exit meanwhile.
  v8.setFlagsFromString('--no-wasm-dynamic-tiering --no-wasm-tier-up');

  const options = {
    config: flags.config,
    sandbox: flags.sandboxDir && path.resolve(flags.sandboxDir),
  };
  const trace = (run: Runner): Runner => (flags.debug ? traced(run, terminal) : run);
  const bare = createMachine(options);
  const machine = { ...bare, query: trace(bare.query) };
  const { kits, providers } = wire(machine);
  const repoFiles = repoFileProvider(machine);
  const print = (text: string): void => terminal.warn(text.split('\n'));

  return {
    ...createContext(machine, [...providers, repoFiles]),
    terminal,
    script: luauConfig({ machine, kits, compileAll, print }),
    adders: kits.flatMap((kit) => kit.adders ?? []),
    repoKind: repoFiles.kind,
    evaluate(seen) {
      const { kits, providers } = wire(seen);
      return check(createContext(seen, providers), luauConfig({ machine: seen, kits }).config);
    },
    writer() {
      const writer = createWriter(options);
      return { ...writer, run: trace(writer.run) };
    },
  };
}
