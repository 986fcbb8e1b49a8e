// A plan asks `defaults` about every declared domain. The journal names most of them, so those
// processes can run while Luau starts.
import type { Dict, Identity, Machine } from '@niwa/model';
import { addressIn } from './address.ts';
import { type Store, systemStore } from './store.ts';

/** The answers by domain, for each machine that is inside `askingAhead`. */
const caches = new WeakMap<Machine, Map<string, Promise<Dict>>>();

/** The system's store. Inside `askingAhead`, it asks about each domain once. */
export function cachingStore(machine: Machine): Store {
  const store = systemStore(machine);
  return {
    ...store,
    read(domain) {
      const cache = caches.get(machine);
      const answer = cache?.get(domain) ?? store.read(domain);
      cache?.set(domain, answer);
      return answer;
    },
  };
}

/** Starts reading the domains of these identities, and then does `work`, which must write nothing. */
export async function askingAhead<T>(
  machine: Machine,
  identities: Iterable<Identity>,
  work: () => Promise<T>,
): Promise<T> {
  if (machine.platform !== 'darwin' || machine.sandbox || machine.unattended) return work();
  caches.set(machine, new Map());
  const { read } = cachingStore(machine);
  const domains = [...identities].flatMap((identity) =>
    // Splitting every identity would cost a large plan more than this saves.
    identity.startsWith('defaults') ? (addressIn(identity)?.domain ?? []) : [],
  );
  // Whoever needs an answer hears of its failure.
  for (const domain of new Set(domains)) read(domain).catch(() => undefined);
  try {
    return await work();
  } finally {
    caches.delete(machine);
  }
}
