import { parseIdentity } from '@niwa/identity';
import type { Intent, Settlement } from '@niwa/journal';
import {
  actualOf,
  claimOf,
  effectName,
  equivalent,
  extended,
  holds,
  IRREVERSIBLE,
  type Kind,
  type Lookup,
  type Observation,
  type Step,
} from '@niwa/model';
import { fingerprint } from './displacing.ts';

// One rule decides what became of an intent, whether its run is still going or died long ago:
// look at the machine.

export function lookupOf({ identity, step }: Pick<Intent, 'identity' | 'step'>): Lookup {
  const { key } = parseIdentity(identity);
  return {
    identity,
    key,
    declared: step.made ?? undefined,
    acknowledged: step.before ?? undefined,
  };
}

/** Whether the machine is as it was before the step. */
export function isAsFound(
  kind: Kind,
  key: string,
  { found }: Step,
  observation: Observation,
): boolean {
  if (observation.status === 'absent') return found === null;
  const actual = actualOf(observation);
  return !!found && !!actual && equivalent(kind, key, found, actual);
}

export function voided({ identity }: Intent): Settlement {
  return { type: 'settlement', identity, happened: false };
}

/** The step leaves the journal, and the acknowledgement that it replaced comes back. */
export function reversed({ identity, step }: Intent): Settlement {
  const keepsAcknowledgement = effectName(step.effect) === IRREVERSIBLE;
  const acknowledged = keepsAcknowledgement ? undefined : (step.before ?? null);
  return { type: 'settlement', identity, happened: true, acknowledged };
}

export function settlementOf(
  kind: Kind | undefined,
  intent: Intent,
  observation: Observation,
): Settlement {
  const { identity, step, when, config } = intent;
  const lookup = lookupOf(intent);
  const asFound = !!kind && isAsFound(kind, lookup.key, step, observation);
  if (intent.direction === 'undo') return asFound ? reversed(intent) : voided(intent);

  const actual = actualOf(observation);
  if (step.made === null && observation.status === 'absent') {
    return { type: 'settlement', identity, happened: true, acknowledged: null };
  }
  if (kind && actual && !actual.inactive && step.made && holds(kind, step.made, actual, lookup)) {
    const acknowledged = kind.untracked
      ? null
      : extended(claimOf(step.made), { applied: when, config });
    return {
      type: 'settlement',
      identity,
      happened: true,
      acknowledged,
      left: fingerprint(actual),
    };
  }
  // Half done, changed since or unreadable: nothing is acknowledged, but undo keeps the way back.
  return { type: 'settlement', identity, happened: !asFound };
}
