import { type Machine, NiwaError, usualBrewPrefix, type Writer } from '@niwa/model';
import { keepAwake } from './awake.ts';
import { createFacts } from './facts.ts';
import { fileReader } from './file-reader.ts';
import { fileWriter } from './file-writer.ts';
import { keepingOutOfGuardedFolders } from './guarded-folders.ts';
import { createLayout, type LayoutOptions } from './layout.ts';
import { lock } from './lock.ts';
import { runProgram } from './processes.ts';
import { type Environment, findProgram, hasDeveloperTools } from './programs.ts';
import { confine, prepareSandbox } from './sandbox.ts';
import { privilegedRunner } from './sudo.ts';

export interface MachineOptions extends Partial<LayoutOptions>, Pick<Machine, 'unattended'> {
  /** A writer never starts sudo, and what needs it is denied. */
  readonly unprivileged?: boolean;
}

/** An empty variable counts as unset. */
export function variable(name: string, env: Environment = process.env): string | undefined {
  return env[name] || undefined;
}

function systemOf({
  env = process.env,
  sandbox,
}: MachineOptions): Pick<Machine, 'platform' | 'arch' | 'variable'> {
  return {
    platform: sandbox ? 'darwin' : env.NIWA_PLATFORM || process.platform,
    arch: (env.NIWA_ARCH || process.arch).replace(/^x64$/, 'x86_64'),
    variable: (name) => variable(name, env),
  };
}

/** Homebrew's `bin` comes last, so that a run can use what it has just installed on a new machine. */
function programEnvironment({ env = process.env, sandbox }: MachineOptions): Environment {
  const bin = `${usualBrewPrefix(systemOf({ env }))}/bin`;
  const isNeeded = !sandbox && env.PATH && !env.PATH.split(':').includes(bin);
  return isNeeded ? { ...env, PATH: `${env.PATH}:${bin}` } : env;
}

/** The machine that this process runs on, to be read. A sandbox is a Mac wherever it is. */
export function createMachine({ env = process.env, ...options }: MachineOptions = {}): Machine {
  const programs = programEnvironment({ env, ...options });
  const query: Machine['query'] = (command) => runProgram(command, programs);
  const basis = { ...createLayout({ env, ...options }), ...systemOf({ env, ...options }), query };
  const machine: Machine = {
    ...basis,
    sandbox: options.sandbox,
    unattended: options.unattended,
    facts: createFacts(basis, env),
    files: fileReader,
    findProgram: (name) => findProgram(name, programs),
    now: () => new Date(),
  };
  if (machine.platform !== 'darwin') return machine;
  const mac = { ...machine, hasDeveloperTools: () => hasDeveloperTools(programs) };
  return mac.unattended ? keepingOutOfGuardedFolders(mac, programs) : mac;
}

function refuseSudo(env: Environment, home: string): void {
  if (!env.SUDO_USER || process.getuid?.() !== 0 || !fileReader.follow(home)?.owner) return;
  throw new NiwaError('usage', {
    message: `under sudo, all that niwa wrote in ${home} would belong to root; nothing was changed`,
    remedy: 'Run it without sudo. It asks for a password when a step needs one.',
  });
}

/** The right to change the machine that the same options describe. Makes a missing sandbox. */
export function createWriter({ env = process.env, ...options }: MachineOptions = {}): Writer {
  const writer: Writer = {
    files: fileWriter,
    lock,
    keepAwake: () => keepAwake(env),
    ...privilegedRunner(programEnvironment({ env, ...options }), options.unprivileged),
  };
  const { home, config } = createLayout({ env, ...options }).paths;
  if (!options.sandbox) {
    refuseSudo(env, home);
    return writer;
  }
  // The config is the real one even in a rehearsal, and pull writes to it.
  return confine(writer, [prepareSandbox(options.sandbox), config]);
}
