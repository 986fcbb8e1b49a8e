import { formatIdentity } from '@niwa/identity';
import {
  type Claim,
  type Declaration,
  groupBy,
  type Identity,
  isDict,
  type Sighting,
} from '@niwa/model';
import { type Address, addressOf, keyOf, kindOf, valueAt } from './address.ts';
import { claimFor, type Spec } from './spec.ts';
import type { Store } from './store.ts';

/**
 * Each dictionary that has declared entries, and that has gone or become another sort of value.
 * Taking only its entries away would leave an empty dictionary on the other machines.
 */
export async function lostDictionaries(
  store: Store,
  declarations: readonly Declaration<Spec>[],
): Promise<Sighting<Claim<Spec>>[]> {
  const entries = declarations
    .map((each) => ({ identity: formatIdentity(each.kind, each.key), ...addressOf(each) }))
    .filter(({ path }) => path.length > 1);
  const lost = new Map<string, Sighting<Claim<Spec>> & { replaces: Identity[] }>();
  for (const [domain, own] of groupBy(entries, (entry) => entry.domain)) {
    // The plan reports a domain that cannot be read.
    const values = await store.read(domain).catch(() => undefined);
    for (const { identity, path } of values ? own : []) {
      const [name, ...inner] = path;
      const holder = inner
        .map((_, depth): Address => ({ domain, path: [name, ...inner.slice(0, depth)] }))
        .find((above) => !isDict(valueAt(values, above.path)));
      if (!holder) continue;
      const [kind, key, value] = [kindOf(holder), keyOf(holder), valueAt(values, holder.path)];
      const actual = value === undefined ? undefined : claimFor(value);
      const whole = formatIdentity(kind, key);
      const sighting = lost.get(whole) ?? { kind, key, actual, replaces: [] };
      sighting.replaces.push(identity);
      lost.set(whole, sighting);
    }
  }
  return [...lost.values()];
}
