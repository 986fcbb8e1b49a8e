import {
  type Actual,
  type Dict,
  field,
  type Lookup,
  type Machine,
  type Observation,
  observed,
  problemOf,
} from '@niwa/model';
import { type Address, missingDictionaries, valueAt } from './address.ts';
import { managedPlistsOf, plistOf } from './domain.ts';
import { claimFor, type Spec, valueIn } from './spec.ts';
import { readPlist, type Store } from './store.ts';
import { agrees, showValue } from './values.ts';

export interface Addressed extends Lookup<Spec> {
  readonly address: Address;
}

function observeKey(
  { address, declared }: Addressed,
  values: Dict,
  managed: Dict,
): Observation<Actual<Spec>> {
  // A profile sets a key whole, with all the entries in it.
  const isManaged = declared !== undefined && field(managed, address.path[0]) !== undefined;
  const value = valueAt(isManaged ? managed : values, address.path);
  if (isManaged && !agrees(address, valueIn(declared), value)) {
    const problem = {
      message: `a configuration profile manages it and sets it to ${showValue(address, value)}`,
      remedy: 'Writing it would have no effect. Remove the line, or ask whoever manages this Mac.',
    };
    return { status: 'unknown', problem };
  }
  try {
    if (!isManaged && valueIn(declared) !== undefined) missingDictionaries(values, address.path);
  } catch (error) {
    return { status: 'unknown', problem: problemOf(error) };
  }
  const absenceCounts = declared?.spec.absent;
  return observed(value === undefined && !absenceCounts ? undefined : claimFor(value));
}

/** One read serves all of a domain's keys. */
export async function observeDomain(
  machine: Machine,
  store: Store,
  domain: string,
  lookups: readonly Addressed[],
): Promise<Observation<Actual<Spec>>[]> {
  try {
    // The saved file may lag, so its values are not used. But one that cannot be read must stop the
    // domain here: `defaults` would show it as empty, and the next write would replace it.
    readPlist(machine, domain, await plistOf(machine, domain));
    const values = await store.read(domain);
    const managed = Object.fromEntries(
      managedPlistsOf(machine, domain).flatMap((file) =>
        Object.entries(readPlist(machine, domain, file)?.values ?? {}),
      ),
    );
    return lookups.map((lookup) => observeKey(lookup, values, managed));
  } catch (error) {
    return lookups.map(() => ({ status: 'unknown', problem: problemOf(error) }));
  }
}
