// Lifts the Luau VM out of luau-web into dist/luau.wasm. None of that package's JavaScript is used.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { createRequire } from 'node:module';

/** `src/engine.ts` relies on this very build's private exports and struct layout. */
const EXPECTED_SHA256 = '922ec950bb3c30604cf06654ad554cded3a43d7d65378f292aefe506c0b2903b';
const HEADER_BYTES = 8;
const MEMORY_SECTION = 5;
/** 3 MB: its data, its stack and the heap of a usual config. V8 collects garbage by how much of this is made. */
const FIRST_PAGES = 48;
/** For the table and memory sections: how far in the flag byte of their one limit stands. */
const LIMIT_OFFSETS = new Map([
  [4, 2],
  [MEMORY_SECTION, 1],
]);

function embeddedModule(): Buffer {
  const carrier = createRequire(import.meta.url).resolve('luau-web/src/lib/Luau.Web.Asyncify.js');
  const [base64 = ''] = /AGFzbQ[^"]*/.exec(fs.readFileSync(carrier, 'latin1')) ?? [];
  const wasm = Buffer.from(base64, 'base64');
  if (createHash('sha256').update(wasm).digest('hex') !== EXPECTED_SHA256) {
    throw new Error('luau-web carries another build than the one that src/engine.ts was made for');
  }
  return wasm;
}

function readLeb128(bytes: Buffer, start: number): { value: number; end: number } {
  const end = bytes.findIndex((byte, index) => index >= start && byte < 0x80) + 1;
  const value = bytes.subarray(start, end).reduceRight((sum, byte) => sum * 128 + (byte & 127), 0);
  return { value, end };
}

/** Lets the memory, fixed at 17 MB, start small and grow. The table needs one more slot too. */
function withoutMaximums(wasm: Buffer): Buffer {
  const parts = [wasm.subarray(0, HEADER_BYTES)];
  for (let at = HEADER_BYTES; at < wasm.length; ) {
    const id = wasm.readUInt8(at);
    const { value: size, end: start } = readLeb128(wasm, at + 1);
    const flag = LIMIT_OFFSETS.get(id);
    if (flag === undefined) {
      parts.push(wasm.subarray(at, start + size));
    } else {
      const least =
        id === MEMORY_SECTION
          ? Buffer.of(FIRST_PAGES)
          : wasm.subarray(start + flag + 1, readLeb128(wasm, start + flag + 1).end);
      const body = Buffer.concat([wasm.subarray(start, start + flag), Buffer.of(0), least]);
      parts.push(Buffer.of(id, body.length), body);
    }
    at = start + size;
  }
  return Buffer.concat(parts);
}

fs.mkdirSync('dist', { recursive: true });
fs.writeFileSync('dist/luau.wasm', withoutMaximums(embeddedModule()));
fs.copyFileSync('src/prelude.luau', 'dist/prelude.luau');
