import { parseIdentity } from '@niwa/identity';
import type { Intent, Settlement } from '@niwa/journal';
import {
  actualOf,
  claimOf,
  effectName,
  equivalent,
  holds,
  IRREVERSIBLE,
  type Observation,
  type Provider,
  type Step,
  type Subject,
} from '@niwa/model';
import { fingerprint } from './displacing.ts';

// One rule decides what became of an intent, whether its run is still going or died long ago:
// look at the machine.

export function subjectOf({ identity, step }: Pick<Intent, 'identity' | 'step'>): Subject {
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
  provider: Provider,
  key: string,
  { found }: Step,
  observation: Observation,
): boolean {
  if (observation.status === 'absent') return found === null;
  const actual = actualOf(observation);
  return !!found && !!actual && equivalent(provider, key, found, actual);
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
  provider: Provider | undefined,
  intent: Intent,
  observation: Observation,
): Settlement {
  const { identity, step, when, config } = intent;
  const subject = subjectOf(intent);
  const asFound = !!provider && isAsFound(provider, subject.key, step, observation);
  if (intent.direction === 'undo') return asFound ? reversed(intent) : voided(intent);

  const actual = actualOf(observation);
  if (step.made === null && observation.status === 'absent') {
    return { type: 'settlement', identity, happened: true, acknowledged: null };
  }
  if (
    provider &&
    actual &&
    !actual.inactive &&
    step.made &&
    holds(provider, step.made, actual, subject)
  ) {
    const acknowledged = provider.untracked
      ? null
      : { ...claimOf(step.made), applied: when, config };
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
