import path from 'node:path';
import v8 from 'node:v8';
import { type LuauConfig, luauConfig } from '@niwa/luau-host';
import { createMachine, createWriter } from '@niwa/machine';
import type { Command, Completion, Kit, Machine, Writer } from '@niwa/model';
import { brewKit } from '@niwa/probes-brew';
import { defaultsKit } from '@niwa/probes-defaults';
import { fileKit } from '@niwa/probes-fs';
import { type Context, createContext } from '@niwa/reconcile';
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

export function createApp(flags: GlobalFlags, terminal: Terminal): App {
  // Optimising the Luau VM takes longer than any config runs, and holds up the exit meanwhile.
  v8.setFlagsFromString('--no-wasm-dynamic-tiering --no-wasm-tier-up');

  const options = {
    config: flags.config,
    sandbox: flags.sandboxDir && path.resolve(flags.sandboxDir),
  };
  const trace = (run: Runner): Runner => (flags.debug ? traced(run, terminal) : run);
  const bare = createMachine(options);
  const machine = { ...bare, query: trace(bare.query) };
  const kits = KITS.map((kit) => kit(machine));
  const providers = kits
    .flatMap((kit) => kit.providers)
    .map((each) => (machine.sandbox && !each.rehearses ? rehearsed(machine, each) : each));

  return {
    ...createContext(machine, providers),
    terminal,
    script: luauConfig({ machine, kits, print: (text) => terminal.warn(text.split('\n')) }),
    writer() {
      const writer = createWriter(options);
      return { ...writer, run: trace(writer.run) };
    },
  };
}
