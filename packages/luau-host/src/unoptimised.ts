import v8 from 'node:v8';

/**
 * Enters the VM with V8's optimiser off: that takes longer than any config runs, and holds up the
 * exit meanwhile. The flags are put back at once, as V8 refuses every code cache while they differ.
 */
export function unoptimised<T>(enter: () => T): T {
  v8.setFlagsFromString('--no-wasm-dynamic-tiering --no-wasm-tier-up --wasm-lazy-validation');
  try {
    return enter();
  } finally {
    v8.setFlagsFromString('--wasm-dynamic-tiering --wasm-tier-up --no-wasm-lazy-validation');
  }
}
