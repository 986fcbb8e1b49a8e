import { defineKind, type KindDefinition, lacking, lockOf, type Surroundings } from '@niwa/kind';
import {
  type Claim,
  type Declaration,
  type Lookup,
  type Machine,
  NiwaError,
  type Observation,
  observed,
  type Upstream,
} from '@niwa/model';
import { normalPath, openPlace, taboo } from '../folders/place.ts';
import { askRemote } from '../programs/git.ts';
import { askEachUpstream, observeEach } from '../programs/hooks.ts';
import { forGit } from './address.ts';
import { gitCall } from './call.ts';
import { short } from './checkout.ts';
import { type FoundClone, readClone, satisfies } from './observe.ts';
import { clonePinning, pinFor } from './pins.ts';
import { cloneAdder, clonePulling } from './pulling.ts';
import { GIT, type Spec, spec } from './spec.ts';
import { cloneWriting, staysInPlace } from './writing.ts';

async function observe(machine: Machine, lookup: Lookup<Spec>): Promise<Observation<FoundClone>> {
  const { key, declared } = lookup;
  const actual = await readClone(machine, lookup);
  const isDone = actual && !actual.inactive && declared && satisfies(machine, declared, actual);
  if (!declared || isDone) return observed(actual);
  const problem = taboo(machine, key);
  if (problem) return { status: 'unknown', problem };
  const remedy = 'Add `niwa.brew.formula "git"` above it, or install git yourself.';
  return lacking(machine, { program: 'git', remedy }) ?? observed(actual);
}

function describe({ spec: { url, ref, other }, context }: Claim<Spec>): string {
  const commit = context && short(context);
  const at = ref && commit ? `${ref} (${commit})` : (ref ?? commit);
  return other ?? (at ? `${url} at ${at}` : `${url}`);
}

async function askUpstream(machine: Machine, declaration: Declaration<Spec>): Promise<Upstream> {
  const { url = '', ref } = declaration.spec;
  const { commit, ...answer } = await askRemote(machine, forGit(machine, url), ref);
  const pin = pinFor(machine, lockOf(machine), declaration);
  return { ...answer, newer: pin && commit && commit !== pin.commit ? short(commit) : undefined };
}

/** Clones. What is in their work trees is a person's, and is neither drift nor ever overwritten. */
export default function clones(surroundings: Surroundings): KindDefinition {
  const { machine } = surroundings;
  return defineKind<Spec, FoundClone>({
    name: GIT,
    spec,
    topic: 'Clones and downloads',
    calls: [gitCall(surroundings)],
    imports: () => import('./imports.ts'),
    add: cloneAdder(machine),
    pin: clonePinning(machine),
    identity: {
      normalise: (key) => normalPath(machine, key),
      occupies: (key) => openPlace(surroundings, key),
    },
    read: {
      resolve(declaration) {
        if (!declaration.spec.ref) return { declared: declaration };
        const pin = pinFor(machine, lockOf(machine), declaration);
        if (pin) return { declared: { ...declaration, context: pin.commit } };
        throw new NiwaError('config', {
          message: `${declaration.spec.ref} is not pinned in niwa.lock`,
          remedy: `Run \`niwa update ${declaration.key}\`.`,
        });
      },
      observe: (lookups) => observeEach(lookups, (lookup) => observe(machine, lookup)),
      holds: (claim, state) => satisfies(machine, claim, state),
      precious: () => true,
    },
    write: cloneWriting(machine),
    show: {
      describe,
      summarise(change) {
        const { declared, actual } = change;
        if (!actual) return `clone ${describe(declared)}`;
        if (!staysInPlace(machine, change)) return undefined;
        const [from = '', to = from] = [actual.context, declared.context];
        if (from === to && actual.movingTo) return 'take back a move that was cut short';
        if (from === to && actual.emptied) return 'check out its files, which are all gone';
        if (from === to) return 'update its submodules';
        return `${short(from) || 'no commit'} → ${declared.spec.ref} (${short(to)})`;
      },
    },
    pull: clonePulling(machine),
    upstream: (declarations) => askEachUpstream(declarations, (each) => askUpstream(machine, each)),
  });
}
