// The only file that knows the insides of luau-web's WebAssembly build: its exports, its imports
// and a few struct offsets. `build.ts` refuses any other build.
import { type Modules, modules, unoptimised } from './compiled.ts';
import {
  type Chunk,
  type Host,
  LimitReached,
  type Limits,
  type Primitive,
  type RunVm,
} from './vm.ts';

interface Exports {
  readonly memory: WebAssembly.Memory;
  readonly __indirect_function_table: WebAssembly.Table;
  __wasm_call_ctors(): void;
  malloc(size: number): number;
  free(pointer: number): void;
  makeLuaState(environment: number): number;
  luauLoad(state: number, sourceSlot: number, nameSlot: number): number;
  getLuaValue(state: number, index: number): void;
  luaPcall(state: number, reference: number, argumentsKey: number): void;
  pushValueToLuaWrapper(state: number, type: number, text: number, key: number): void;
  dynCall_vii(index: number, a: number, b: number): void;
  setThrew(threw: number, value: number): void;
  emscripten_stack_init?(): void;
  emscripten_stack_get_current(): number;
  _emscripten_stack_restore(pointer: number): void;
  asyncify_start_unwind(buffer: number): void;
  asyncify_stop_unwind(): void;
  asyncify_start_rewind(buffer: number): void;
  asyncify_stop_rewind(): void;
}

/** A Luau value, as the build describes one in JSON. */
interface Described {
  readonly value?: string;
  readonly error?: string;
}

const PAGE_BYTES = 65_536;
const SUSPENDED_STACK_BYTES = 512 * 1024;
/** Past the memory limit this much more is allowed, so that the line can still be named. */
const SLACK_BYTES = 16 * 1024 * 1024;
const GLOBAL_STATE_OFFSET = 16;
const INTERRUPT_OFFSET = 676;
/** Where a thrown `ParseError` or `CompileError` keeps its line and its `std::string`. */
const THROWN = { line: 4, text: 20, longLength: 24, shortLength: 31 } as const;

const LONG_JUMP = Symbol('longjmp');

class CompileFault extends Error {}

/** The build hands strings over a byte to a character. */
function decode(described: Described | undefined): string {
  return Buffer.from(described?.value ?? '', 'latin1').toString();
}

class Engine {
  readonly #wasm: Exports;
  readonly #wrapper: WebAssembly.Module;
  readonly #host: Host;
  readonly #limits: Limits;
  readonly #state: number;
  readonly #suspendedStack: number;
  readonly #typeNames = new Map<string, number>();
  #heap: Buffer = Buffer.alloc(0);
  #overMemory = false;
  #rewinding = false;
  /** What the build is about to ask for, or has just told us. */
  #compiling?: Chunk;
  #passHostFunction = false;
  #answer: ReturnType<Host> = [];
  #returned: readonly Described[] = [];

  constructor({ vm, wrapper }: Modules, host: Host, limits: Limits) {
    this.#wrapper = wrapper;
    this.#host = host;
    this.#limits = limits;
    const provided = this.#imports();
    const imports = Object.fromEntries(
      WebAssembly.Module.imports(vm).map(({ name }) => [
        name,
        // Among the rest are those that would let a script index a JavaScript object.
        provided[name] ??
          (() => {
            throw new Error(`the Luau VM called ${name}, which it is not given`);
          }),
      ]),
    );
    const instance = new WebAssembly.Instance(vm, {
      env: imports,
      wasi_snapshot_preview1: imports,
    });
    this.#wasm = instance.exports as unknown as Exports;
    this.#wasm.emscripten_stack_init?.();
    this.#wasm.__wasm_call_ctors();
    this.#suspendedStack = this.#wasm.malloc(SUSPENDED_STACK_BYTES);
    this.#state = this.#wasm.makeLuaState(1);
  }

  async run(prelude: Chunk): Promise<void> {
    const wasm = this.#wasm;
    const program = unoptimised(() => {
      this.#push(this.#state, prelude);
      wasm.getLuaValue(this.#state, -1);
      this.#passHostFunction = true;
      const [main, where] = this.#call(this.#state, this.#returned[0]);
      this.#watchLimits(where);
      this.#call(this.#state, main);
      return main;
    });
    while (this.#answer instanceof Promise) {
      wasm.asyncify_stop_unwind();
      this.#answer = await this.#answer;
      this.#rewinding = true;
      wasm.asyncify_start_rewind(this.#suspendedStack);
      unoptimised(() => this.#call(this.#state, program));
    }
  }

  #call(state: number, callee: Described | undefined): readonly Described[] {
    this.#returned = [];
    this.#wasm.luaPcall(state, Number(callee?.value), 0);
    const error = this.#returned[0]?.error;
    if (error !== undefined) throw new Error(`the Luau prelude failed: ${error}`);
    return this.#returned;
  }

  /** Installs Luau's interrupt callback, which runs at every loop, call and pattern step. */
  #watchLimits(where: Described | undefined): void {
    const slot = this.#memory.readUInt32LE(this.#state + GLOBAL_STATE_OFFSET) + INTERRUPT_OFFSET;
    const interrupt = (thread: number, collecting: number): void => {
      if (collecting >= 0 || !(this.#overMemory || this.#limits.outOfTime())) return;
      this.#memory.writeUInt32LE(0, slot);
      const [line] = this.#call(thread, where);
      throw new LimitReached(this.#overMemory ? 'memory' : 'time', decode(line));
    };
    const table = this.#wasm.__indirect_function_table;
    const index = table.grow(1);
    const { f } = new WebAssembly.Instance(this.#wrapper, { host: { f: interrupt } }).exports;
    table.set(index, f);
    this.#memory.writeUInt32LE(index, slot);
  }

  #imports(): Record<string, unknown> {
    const outOfMemory = (): never => {
      throw new LimitReached('memory');
    };
    return {
      __asyncjs__callJSFunction: (_state: number, _env: number, _id: number, json: number) =>
        this.#askHost(json),
      pushRetData: (state: number): number => {
        const answer = this.#answer instanceof Promise ? [] : this.#answer;
        for (const value of answer) this.#push(state, value);
        return answer.length;
      },
      pushArgs: (state: number): number => {
        if (!this.#passHostFunction) return 0;
        this.#passHostFunction = false;
        this.#pushText(state, 'jfunction', '1');
        return 1;
      },
      setMultretData: (_state: number, _env: number, json: number): void => {
        this.#returned = JSON.parse(this.#readText(json));
      },
      pushTransactionString: (_env: number, json: number): number => {
        this.#returned = [JSON.parse(this.#readText(json))];
        return 0;
      },
      acceptStringTransaction: (_env: number, slot: number): number =>
        this.#allocate(slot === 0 ? (this.#compiling?.source ?? '') : `=${this.#compiling?.name}`),
      emscripten_resize_heap: (wanted: number): number => Number(this.#grow(wanted >>> 0)),
      invoke_vii: (index: number, a: number, b: number): void => {
        const stack = this.#wasm.emscripten_stack_get_current();
        try {
          this.#wasm.dynCall_vii(index, a, b);
        } catch (thrown) {
          if (thrown !== LONG_JUMP) throw thrown;
          this.#wasm._emscripten_stack_restore(stack);
          this.#wasm.setThrew(1, 0);
        }
      },
      _emscripten_throw_longjmp: (): never => {
        throw LONG_JUMP;
      },
      __cxa_throw: (thrown: number): never => {
        throw this.#compiling ? this.#compileFault(thrown) : new LimitReached('memory');
      },
      _abort_js: outOfMemory,
      ensureInterop: (): void => {},
      setEnvFromJS: (): void => {},
      // A config gets no clock, so that it means the same each time that it runs.
      emscripten_get_now: (): number => 0,
      emscripten_date_now: (): number => 0,
      clock_time_get: (): number => 0,
    };
  }

  #askHost(json: number): number {
    if (this.#rewinding) {
      this.#rewinding = false;
      this.#wasm.asyncify_stop_rewind();
      return 0;
    }
    const [, operation, payload]: Described[] = JSON.parse(this.#readText(json));
    this.#answer = this.#host(decode(operation), decode(payload));
    if (this.#answer instanceof Promise) {
      const buffer = this.#suspendedStack;
      this.#memory.writeUInt32LE(buffer + 8, buffer);
      this.#memory.writeUInt32LE(buffer + SUSPENDED_STACK_BYTES, buffer + 4);
      this.#wasm.asyncify_start_unwind(buffer);
    }
    return 0;
  }

  #grow(wanted: number): boolean {
    const { memoryBytes } = this.#limits;
    this.#overMemory ||= wanted > memoryBytes;
    if (wanted > memoryBytes + SLACK_BYTES) return false;
    const size = this.#memory.length;
    const next = Math.max(wanted, Math.min(memoryBytes, size * 1.5));
    this.#wasm.memory.grow(Math.ceil((next - size) / PAGE_BYTES));
    return true;
  }

  #push(state: number, value: Primitive): void {
    if (value === undefined) this.#pushText(state, 'nil', '');
    else if (typeof value === 'object') this.#pushChunk(state, value);
    else this.#pushText(state, typeof value, String(value));
  }

  #pushText(state: number, type: string, text: string): void {
    const typeName = this.#typeNames.get(type) ?? this.#allocate(type);
    this.#typeNames.set(type, typeName);
    const pointer = this.#allocate(text);
    this.#wasm.pushValueToLuaWrapper(state, typeName, pointer, 0);
    this.#wasm.free(pointer);
  }

  #pushChunk(state: number, chunk: Chunk): void {
    const stack = this.#wasm.emscripten_stack_get_current();
    this.#compiling = chunk;
    try {
      this.#wasm.luauLoad(state, 0, 1);
    } catch (error) {
      if (!(error instanceof CompileFault)) throw error;
      this.#wasm._emscripten_stack_restore(stack);
      this.#pushText(state, 'string', `${chunk.name}:${error.message}`);
    } finally {
      this.#compiling = undefined;
    }
  }

  /** The build cannot catch C++ exceptions, so some of the compiler's errors surface here. */
  #compileFault(thrown: number): CompileFault {
    const memory = this.#memory;
    const short = memory.readUInt8(thrown + THROWN.shortLength);
    const inline = short < 0x80;
    const start = inline ? thrown + THROWN.text : memory.readUInt32LE(thrown + THROWN.text);
    const length = inline ? short : memory.readUInt32LE(thrown + THROWN.longLength);
    const line = memory.readUInt32LE(thrown + THROWN.line) + 1;
    return new CompileFault(`${line}: ${memory.toString('utf8', start, start + length)}`);
  }

  /** Growing the memory detaches every view of it. */
  get #memory(): Buffer {
    if (this.#heap.length === 0) this.#heap = Buffer.from(this.#wasm.memory.buffer);
    return this.#heap;
  }

  #readText(pointer: number): string {
    return this.#memory.toString('latin1', pointer, this.#memory.indexOf(0, pointer));
  }

  #allocate(content: Uint8Array | string): number {
    const bytes = typeof content === 'string' ? Buffer.from(content) : content;
    const pointer = this.#wasm.malloc(bytes.length + 1);
    if (pointer === 0) throw new LimitReached('memory');
    this.#memory.set(bytes, pointer);
    this.#memory.writeUInt8(0, pointer + bytes.length);
    return pointer;
  }
}

export const runVm: RunVm = async (prelude, host, limits) => {
  const compiled = await modules();
  try {
    await unoptimised(() => new Engine(compiled, host, limits)).run(prelude);
  } catch (error) {
    const overflow = error instanceof RangeError && error.message.includes('call stack');
    throw overflow ? new LimitReached('stack') : error;
  }
};
