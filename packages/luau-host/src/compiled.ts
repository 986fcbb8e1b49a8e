// How V8 is made to compile the VM. Its flags are put back as soon as they have been read, as it
// refuses every code cache while they differ, Node's own included.

import fs from 'node:fs';
import { availableParallelism } from 'node:os';
import v8 from 'node:v8';

/** `(module (import "host" "f" (func (param i32 i32))) (export "f" (func 0)))` */
const FUNCTION_WRAPPER = '0061736d0100000001060160027f7f00020a0104686f73740166000007050101660000';

/** The optimiser takes longer than any config runs, and holds up the exit meanwhile. */
const UNOPTIMISED = '--no-wasm-dynamic-tiering --no-wasm-tier-up --wasm-lazy-validation';
const USUAL = '--wasm-dynamic-tiering --wasm-tier-up --no-wasm-lazy-validation';

export interface Modules {
  readonly vm: WebAssembly.Module;
  /** Turns a JavaScript function into one that a table can hold. */
  readonly wrapper: WebAssembly.Module;
}

let compiled: Modules | undefined;
let ahead: Promise<Modules | undefined> | undefined;

const vmBytes = (): Buffer => fs.readFileSync(new URL('../dist/luau.wasm', import.meta.url));
const wrapperBytes = (): Buffer => Buffer.from(FUNCTION_WRAPPER, 'hex');

export function unoptimised<T>(enter: () => T): T {
  v8.setFlagsFromString(UNOPTIMISED);
  try {
    return enter();
  } finally {
    v8.setFlagsFromString(USUAL);
  }
}

/**
 * V8's threads are not in Node's event loop. With nothing else there, Node 20 would wait for all of
 * them, and Node 24 would exit as if the work were done.
 */
async function keepingAlive<T>(compiling: Promise<T>): Promise<T> {
  const busy = setInterval(() => {}, 1000);
  try {
    return await compiling;
  } finally {
    clearInterval(busy);
  }
}

/** Compiled once for all passes. Unless that was begun ahead, each function is compiled at its first call. */
export async function modules(): Promise<Modules> {
  if (ahead) compiled ??= await keepingAlive(ahead);
  compiled ??= unoptimised(() => ({
    vm: new WebAssembly.Module(vmBytes()),
    wrapper: new WebAssembly.Module(wrapperBytes()),
  }));
  return compiled;
}

/**
 * Sets other threads to compiling the whole VM, and returns while they are at it. A fault is left for
 * `modules` to meet again, as undo must work without Luau.
 */
export async function compileAhead(): Promise<void> {
  if (compiled || ahead) return;
  // One core is left to the thread that is loading niwa meanwhile.
  const threads = Math.max(1, availableParallelism() - 1);
  v8.setFlagsFromString(
    `${UNOPTIMISED} --no-wasm-lazy-compilation --wasm-num-compilation-tasks=${threads}`,
  );
  const vm = (async () => WebAssembly.compile(vmBytes()))().catch(() => undefined);
  // V8 reads the flags a turn later. By the time that a second module is done, it has.
  const wrapper = await keepingAlive(WebAssembly.compile(wrapperBytes()));
  v8.setFlagsFromString(`${USUAL} --wasm-lazy-compilation --wasm-num-compilation-tasks=128`);
  ahead = vm.then((done) => done && { vm: done, wrapper });
}
