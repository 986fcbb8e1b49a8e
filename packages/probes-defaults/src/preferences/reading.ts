import { ensureFolder } from '@niwa/files';
import {
  type Actual,
  type Dict,
  field,
  type Lookup,
  type Machine,
  type Observation,
  observed,
  parentOf,
  problemOf,
  type Writer,
} from '@niwa/model';
import { type Address, missingDictionaries, valueAt } from './address.ts';
import { hasContainer, managedPlistsOf, plistOf } from './domain.ts';
import { claimFor, type Spec, valueIn } from './spec.ts';
import { readPlist, type Store } from './store.ts';
import { agrees, showValue } from './values.ts';

export interface Addressed extends Lookup<Spec> {
  readonly address: Address;
}

/** An empty file whose time says when niwa last wrote a domain. */
function markerOf({ paths }: Machine, domain: string): string {
  return `${paths.state}/written/${encodeURIComponent(domain)}`;
}

/** Call before each write: until the system has saved the domain again, its file is stale. */
export function markWritten(machine: Machine, { files }: Writer, domain: string): void {
  const marker = markerOf(machine, domain);
  ensureFolder(machine.files, files, parentOf(marker), 0o700);
  files.remove(marker);
  files.append(marker, '');
}

/** The saved file, if it shows that there is nothing to do. It saves starting a process. */
async function reassuringHint(
  machine: Machine,
  domain: string,
  lookups: readonly Addressed[],
): Promise<Dict | undefined> {
  // Even when its values are not used, a file that cannot be read must stop the domain here:
  // `defaults` would show it as empty, and the next write would replace it.
  const plist = readPlist(machine, domain, await plistOf(machine, domain));
  const written = machine.files.stat(markerOf(machine, domain))?.modified ?? 0;
  if (!plist || plist.saved < written) return undefined;

  const allAgree = lookups.every(({ address, declared, acknowledged }) =>
    [declared, acknowledged ?? declared].every(
      (claim) => claim && agrees(address, valueIn(claim), valueAt(plist.values, address.path)),
    ),
  );
  return allAgree ? plist.values : undefined;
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
  fresh: boolean,
): Promise<Observation<Actual<Spec>>[]> {
  if (machine.unattended && hasContainer(machine, domain)) {
    return lookups.map(() => ({
      status: 'skipped',
      problem: { message: "opening an app's container can raise a dialog" },
    }));
  }
  try {
    const hint = await reassuringHint(machine, domain, lookups);
    const values = hint && !fresh ? hint : await store.read(domain);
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
