import { formatIdentity } from '@niwa/identity';
import type { Readings } from '@niwa/kind';
import { specOf } from './specs.ts';
import type { BatchProvider, Provider } from './types.ts';

/** Enough to hide a slow service's delay, and few enough for its rate limit and a Mac's descriptors. */
const READS_AT_ONCE = 16;

type Reading = Readings<string>[number];

async function readingOf(identity: string, read: () => unknown): Promise<Reading> {
  try {
    const value = await read();
    return value === undefined || value instanceof Error ? value : specOf(value, identity);
  } catch (error) {
    return error instanceof Error ? error : new Error(String(error));
  }
}

async function readEach(provider: Provider<unknown>, keys: readonly string[]): Promise<Reading[]> {
  const readings: Reading[] = [];
  const queue = keys.entries();
  const work = async (): Promise<void> => {
    for (const [index, key] of queue) {
      const identity = formatIdentity(provider.kind, key);
      readings[index] = await readingOf(identity, () => provider.read(key));
    }
  };
  await Promise.all(Array.from({ length: READS_AT_ONCE }, work));
  return readings;
}

async function readTogether(
  provider: BatchProvider<unknown>,
  keys: readonly string[],
): Promise<Reading[]> {
  // Frozen, as a provider that sorted its keys would give each value to another.
  const values = await provider.readMany(Object.freeze([...keys]));
  if (!Array.isArray(values) || values.length !== keys.length) {
    const given = Array.isArray(values) ? `a list of ${values.length}` : 'no list';
    throw new Error(
      `readMany of "${provider.kind}" gave ${given} for a list of ${keys.length}: give one value for each key, and undefined for an absent one`,
    );
  }
  return Promise.all(
    keys.map((key, index) => readingOf(formatIdentity(provider.kind, key), () => values[index])),
  );
}

/** The specs of what a provider has under these keys, in their order. */
export async function readSpecs(
  provider: Provider<unknown> | BatchProvider<unknown>,
  keys: readonly string[],
): Promise<Readings<string>> {
  if (keys.length === 0) return [];
  return readsMany(provider) ? readTogether(provider, keys) : readEach(provider, keys);
}

function readsMany(provider: object): provider is BatchProvider<unknown> {
  return 'readMany' in provider && typeof provider.readMany === 'function';
}
