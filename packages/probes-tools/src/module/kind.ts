import { defineKind, type KindDefinition, lockOf, pinOf, type Surroundings } from '@niwa/kind';
import {
  type Actual,
  type Declaration,
  type Machine,
  type Observation,
  type Problem,
  problemOf,
  type Upstream,
} from '@niwa/model';
import { askRemote } from '../programs/git.ts';
import { askEachUpstream } from '../programs/hooks.ts';
import { cachedModule, fetchModule, urlOf } from './cache.ts';
import { useCall } from './calls.ts';
import { modulePinning } from './pins.ts';
import { MODULE, type Spec, spec } from './spec.ts';

async function askUpstream(machine: Machine, { key, spec }: Declaration<Spec>): Promise<Upstream> {
  const { status, detail } = await askRemote(machine, urlOf(machine, key), spec.ref);
  return { status, detail };
}

/** A module makes nothing true by itself: it is in sync once it can be loaded. */
export default function modules({ machine }: Surroundings): KindDefinition {
  const failures = new Map<string, Problem>();
  const observe = (key: string): Observation<Actual<Spec>> => {
    const pin = pinOf(lockOf(machine).use, key);
    if (cachedModule(machine, pin)) return { status: 'present', actual: { spec: {} } };
    const problem = pin
      ? {
          message: 'it has not been fetched, so what it declares is not known',
          remedy: '`niwa apply` fetches it.',
        }
      : {
          message: 'it is not pinned in niwa.lock, so it is not loaded',
          remedy: `Run \`niwa update ${key}\`.`,
        };
    return { status: 'unknown', problem: failures.get(key) ?? problem };
  };

  return defineKind<Spec>({
    name: MODULE,
    spec,
    topic: 'Tools',
    calls: [useCall(machine)],
    pin: modulePinning(machine),
    read: {
      observe: async (lookups) =>
        lookups.map(({ key, declared }) => (declared ? observe(key) : { status: 'absent' })),
      holds: (claim, state) => [undefined, claim.spec.ref].includes(state.spec.ref),
    },
    write: {
      rehearses: true,
      apply: async () => undefined,
      async fetch({ key }, writer) {
        const pin = pinOf(lockOf(machine).use, key);
        if (!pin || failures.has(key) || machine.sandbox) return false;
        // A failure, too, is worth planning again for: the plan then says why.
        await fetchModule(machine, writer, key, pin.commit, pin.sha256).catch((error) =>
          failures.set(key, problemOf(error)),
        );
        return true;
      },
    },
    show: {
      describe: ({ spec }) => spec.ref ?? 'fetched',
    },
    upstream: (declarations) => askEachUpstream(declarations, (each) => askUpstream(machine, each)),
  });
}
