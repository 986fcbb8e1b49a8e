import fs from 'node:fs';

/** `(module (import "host" "f" (func (param i32 i32))) (export "f" (func 0)))` */
const FUNCTION_WRAPPER = '0061736d0100000001060160027f7f00020a0104686f73740166000007050101660000';

let compiled: { vm: WebAssembly.Module; wrapper: WebAssembly.Module } | undefined;

/** Compiled once for all passes. `wrapper` turns a JavaScript function into one that a table can hold. */
export function modules(): NonNullable<typeof compiled> {
  compiled ??= {
    vm: new WebAssembly.Module(fs.readFileSync(new URL('../dist/luau.wasm', import.meta.url))),
    wrapper: new WebAssembly.Module(Buffer.from(FUNCTION_WRAPPER, 'hex')),
  };
  return compiled;
}
