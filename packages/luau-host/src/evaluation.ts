import {
  type Call,
  Held,
  type Reply,
  refuse,
  type Scope,
  type ScriptFunction,
  type ScriptValue,
} from '@niwa/kind';
import {
  type Diagnostic,
  extended,
  formatLocation,
  isMistake,
  type LazyResult,
  LIMITS,
  type Location,
  lazyResult,
  type Machine,
  type Run,
  UNCHANGED,
  type Unit,
} from '@niwa/model';
import type { Api } from './api.ts';
import { parseArguments, unheededNames } from './arguments.ts';
import { Asides } from './asides.ts';
import { ScriptClock } from './clock.ts';
import { Faults } from './faults.ts';
import { findHostFile } from './host-file.ts';
import { KindNames } from './kind-names.ts';
import { type Repo, unitOf } from './repo.ts';
import { unresolvedRepoPaths } from './repo-paths.ts';
import { Trampoline } from './trampoline.ts';
import { type Chunk, LimitReached, type RunVm } from './vm.ts';
import {
  ANSWER_SKIPPED,
  type Answer,
  answerCallBack,
  answerChunk,
  answerRaise,
  answerWith,
  decodePayload,
  holdsStandIn,
  type Registry,
  splitLocation,
} from './wire.ts';
import { withRankedTables } from './written-order.ts';

export interface Setting {
  readonly machine: Machine;
  readonly api: Api;
  readonly repo: Repo;
  /** Files to compile even if nothing requires them. */
  readonly compile: readonly string[];
  readonly formerNames?: () => Promise<readonly string[]>;
  source(file: string): Uint8Array;
  loaded(file: string): void;
  warn(diagnostic: Diagnostic): void;
  /** `turn` tells this printing from every other in the pass, and is the same in the next pass. */
  print(text: string, turn: string): void;
}

type Maybe<T> = T | Promise<T>;

/** Ends the script at once, where an ordinary error would let a `pcall` carry on. */
class Stop extends Error {}

/** Passes over a call that was given what a failed one returned. */
class Skip extends Error {}

/**
 * Half of a call's way to niwa is inside the VM, where the clock runs. Were that not made up for, a
 * config within the limit on declarations could run out of time for its declarations alone.
 */
const CROSSING_MILLISECONDS = 0.25;

const RESULT_FIELDS = ['changed', 'present', 'failed', 'version'] as const;

function textOf(value: ScriptValue): string {
  return value instanceof Uint8Array ? Buffer.from(value).toString() : String(value);
}

/** One pass of one config: answers each request that `prelude.luau` makes. */
export class Evaluation {
  readonly #setting: Setting;
  readonly #run: Run;
  readonly #asides: Asides;
  readonly #clock = new ScriptClock(LIMITS.scriptMilliseconds);
  readonly #faults = new Faults();
  readonly #kindNames = new KindNames();
  readonly #trampoline = new Trampoline<ScriptValue[]>();
  /** The first is what the prelude's stand-in reads as. */
  readonly #results: LazyResult[] = [lazyResult(async () => UNCHANGED)];
  readonly #natives: Parameters<Registry['native']>[0][] = [];
  readonly #registry: Registry = {
    result: (result) => this.#results.push(result) - 1,
    native: (native) => this.#natives.push(native) - 1,
  };
  #location?: Location;
  #hasReadResult = false;
  /** The prelude's own function for running a file. */
  #loadModule?: ScriptFunction;
  readonly #units = new Map<string, Unit>();
  readonly #printings = new Map<string, number>();
  /** The texts of errors that came from a call, after which there may be more to find. */
  readonly #survivable = new Set<string>();

  constructor(setting: Setting, run: Run) {
    this.#setting = setting;
    this.#run = run;
    this.#asides = new Asides(run);
  }

  async run(runVm: RunVm, prelude: Chunk): Promise<void> {
    try {
      await runVm(prelude, (operation, payload) => this.#request(operation, payload), {
        memoryBytes: LIMITS.scriptMemoryBytes,
        outOfTime: () => this.#clock.expired(),
      });
    } catch (thrown) {
      const error = thrown instanceof Stop ? thrown.cause : thrown;
      if (error instanceof LimitReached) this.#faults.noteLimit(error);
      else if (isMistake(error)) this.#faults.note(error);
      else throw error;
    }
    this.#faults.throwIfAny();
  }

  #request(operation: string, payload: string): Maybe<Answer> {
    const [where, ...args] = decodePayload(payload, (id) => this.#scriptFunction(id));
    const { location } = splitLocation(textOf(where));
    this.#location = location;
    const answer =
      operation === 'returned'
        ? this.#trampoline.returned(args)
        : this.#trampoline.serve(() => this.#answer(operation, args, location));
    if (!(answer instanceof Promise)) {
      this.#clock.start();
      return answer;
    }
    this.#clock.stop();
    return answer.finally(() => this.#clock.start());
  }

  #answer(operation: string, args: ScriptValue[], location: Location | undefined): Maybe<Answer> {
    const replied = (reply: Reply): Answer => answerWith(reply, this.#registry);
    const raised = (error: unknown): Answer => {
      if (error instanceof Skip) return ANSWER_SKIPPED;
      if (error instanceof Stop || operation === 'raising' || operation === 'failed') throw error;
      const text = this.#faults.raise(error, location);
      if (operation === 'call') this.#survivable.add(text);
      return answerRaise(text);
    };
    try {
      if (operation === 'source') return answerChunk(this.#source(textOf(args[0])));
      if (operation === 'ranked source') return answerChunk(this.#rankedSource(textOf(args[0])));
      const reply = this.#reply(operation, args, location);
      return reply instanceof Promise ? reply.then(replied, raised) : replied(reply);
    } catch (error) {
      return raised(error);
    }
  }

  #reply(operation: string, args: ScriptValue[], location: Location | undefined): Maybe<Reply> {
    const { api, repo, compile } = this.#setting;
    const [first, second] = args;
    switch (operation) {
      case 'native':
        this.#vet(args.slice(1), [], location);
        return this.#natives[Number(first)]?.(...args.slice(1));
      case 'api':
        if (typeof first === 'function') this.#loadModule = first;
        return api.shape();
      case 'compile':
        return compile;
      case 'call':
        return this.#call(textOf(first), args.slice(1), location);
      case 'fact':
        return this.#fact(textOf(first), location);
      case 'field':
        return this.#field(Number(first), textOf(second));
      case 'resolve':
        return this.#loading(() => repo.resolve(textOf(first), location));
      case 'host':
        return this.#host(location);
      case 'close':
        // With a mistake in it, the config is not all there, and nothing more should be done.
        this.#faults.throwIfAny();
        return this.#run.close().then(() => undefined);
      case 'unloaded':
        return void this.#run.markPartial();
      case 'print':
        return void this.#print(textOf(first), location);
      case 'raising':
        return this.#raising(textOf(first), second === true);
      case 'failed':
        return void this.#failed(textOf(first));
      default:
        throw new Stop('', { cause: new Error(`the prelude asked for "${operation}"`) });
    }
  }

  #call(name: string, args: ScriptValue[], location: Location | undefined): Maybe<Reply> {
    const call = this.#setting.api.calls.get(name) ?? refuse({ message: `no niwa.${name}` });
    const scope = this.#scopeAt(location);
    if (args.slice(call.parameters.length).some((extra) => extra !== undefined)) {
      scope.warn(`niwa.${name} ignores whatever follows argument ${call.parameters.length}`);
    }
    const parsed = parseArguments(call, args);
    for (const entry of unheededNames(args, parsed)) {
      this.#setting.warn({
        message: `niwa.${name} ignores "${entry}" in a list`,
        remedy: 'Options go with one name at a time, as in { name = "jq", optional = true }.',
        location,
      });
    }
    this.#clock.stop();
    this.#vet(args, call.parameters, location);
    return call.invoke(scope, ...parsed);
  }

  #vet(args: ScriptValue[], schemas: Call['parameters'], location: Location | undefined): void {
    if (holdsStandIn(args)) throw new Skip();
    for (const each of unresolvedRepoPaths(args, schemas))
      this.#setting.warn({ ...each, location });
  }

  #scopeAt(location: Location | undefined): Scope {
    return {
      location,
      run: this.#asides.run ?? this.#run,
      hasReadResult: this.#hasReadResult,
      aside: (callback, ...rest) => this.#asides.call(() => callback(...rest)),
      warn: (message) => this.#setting.warn({ message, location }),
      load: async (name, folder) =>
        void (await this.#loadModule?.(this.#setting.repo.mount(name, folder))),
      declare: (declaration) => {
        this.#kindNames.useBuiltIn(declaration.kind);
        return this.#declare(declaration, location);
      },
      define: (kind) => {
        this.#kindNames.define(kind.name);
        (this.#asides.run ?? this.#run).define(kind);
        return () => {
          const here = this.#location;
          return (declaration) => this.#declare({ ...declaration, ofOwnKind: true }, here);
        };
      },
    };
  }

  #declare(declaration: Parameters<Scope['declare']>[0], location?: Location): LazyResult {
    const file = location?.file ?? '';
    const unit = this.#units.get(file) ?? unitOf(file);
    this.#units.set(file, unit);
    this.#asides.forbid();
    this.#clock.extend(CROSSING_MILLISECONDS);
    try {
      return this.#run.declare(extended(declaration, { location, unit }));
    } catch (cause) {
      throw new Stop('', { cause });
    }
  }

  #fact(name: string, location: Location | undefined): Maybe<Reply> {
    const { api } = this.#setting;
    const fact = api.facts.get(name);
    if (!fact) this.#faults.missed({ ...api.explainMissing(name), location });
    return fact?.read();
  }

  async #field(id: number, name: string): Promise<Reply> {
    this.#asides.forbid();
    this.#hasReadResult = true;
    const known = RESULT_FIELDS.find((candidate) => candidate === name);
    return known && (await this.#results[id])?.[known];
  }

  async #host(location: Location | undefined): Promise<string | undefined> {
    const { machine, repo, formerNames, warn } = this.#setting;
    const { file, warning } = await findHostFile(machine, repo, formerNames).catch((error) => {
      this.#run.markPartial();
      throw error;
    });
    if (warning) warn({ ...warning, location });
    return this.#loading(() => file);
  }

  #source(file: string): Chunk {
    return { name: file, source: this.#setting.source(file) };
  }

  #rankedSource(file: string): Chunk {
    return { name: file, source: withRankedTables(this.#setting.source(file)) };
  }

  #loading(find: () => string | undefined): string | undefined {
    try {
      const file = find();
      if (file) this.#setting.loaded(file);
      return file;
    } catch (error) {
      this.#run.markPartial();
      throw error;
    }
  }

  #print(text: string, location: Location | undefined): void {
    if (this.#run.pass === 'new-machine') return;
    const line = location ? formatLocation(location) : '';
    const count = (this.#printings.get(line) ?? 0) + 1;
    this.#printings.set(line, count);
    this.#setting.print(text, `${line}#${count}`);
  }

  /** A bad call that nothing catches is noted and given a stand-in, to report all at once. */
  #raising(text: string, caught: boolean): Reply {
    const error = this.#faults.recall(text);
    if (!isMistake(error)) return undefined;
    this.#run.markPartial();
    if (caught && this.#survivable.has(text)) {
      for (const each of error.diagnostics)
        this.#setting.warn({ ...each, message: `pcall hides a mistake: ${each.message}` });
    }
    if (caught || this.#asides.run || this.#run.pass === 'apply' || !this.#survivable.has(text))
      return undefined;
    this.#faults.note(error);
    return true;
  }

  #failed(text: string): void {
    const error = this.#faults.recall(text);
    if (!isMistake(error)) throw error;
    this.#faults.note(error);
  }

  #scriptFunction(id: number): ScriptFunction {
    return async (...args) => {
      const call = answerCallBack([new Held(id, true), ...args], this.#registry);
      const [ok, held, glimpse] = await this.#trampoline.callBack(call);
      if (ok) return new Held(Number(held), glimpse);
      throw this.#faults.recall(textOf(glimpse));
    };
  }
}
