import type { Actual, Attempt, Claim, Machine, Reversal } from '@niwa/model';
import { type Brew, brewProblem } from '../homebrew/brew.ts';
import { installed } from '../package/shelf.ts';
import type { Spec } from './observe.ts';

/** brew does not untap while any of a tap's packages is installed. */
function inUse(machine: Machine, key: string): Attempt | undefined {
  const names = [...installed(machine, 'formula'), ...installed(machine, 'cask')]
    .filter(({ tap }) => tap === key)
    .map(({ name }) => name);
  return names.length > 0
    ? { status: 'needless', note: `in use by ${names.join(', ')}` }
    : undefined;
}

async function brewAll(brew: Brew, commands: readonly string[][]): Promise<Attempt> {
  for (const args of commands) {
    const completion = await brew(...args);
    if (!completion.failure) continue;
    return { status: 'failed', problem: brewProblem(args.slice(0, 2).join(' '), completion) };
  }
  return { status: 'tried' };
}

export function tap(
  brew: Brew,
  key: string,
  declared: Claim<Spec>,
  actual: Claim | undefined,
): Promise<Attempt> {
  const { url, trusted } = declared.spec;
  return brewAll(brew, [
    ...(actual ? [] : [['tap', key, ...(url ? [url] : [])]]),
    ...(trusted ? [['trust', key]] : []),
  ]);
}

export async function untap(machine: Machine, brew: Brew, key: string): Promise<Attempt> {
  return inUse(machine, key) ?? brewAll(brew, [['untap', key]]);
}

export async function reverseTap(
  machine: Machine,
  brew: Brew,
  reversal: Reversal<Actual<Spec>>,
): Promise<Attempt> {
  const { key, step, actual } = reversal;
  if (step.made === null && step.found) return tap(brew, key, step.found, actual);
  if (!actual) return { status: 'needless', note: 'the tap is gone' };
  const untrust = step.made?.spec.trusted && actual.spec.trusted ? [['untrust', key]] : [];
  if (step.found) return brewAll(brew, untrust);

  const kept = inUse(machine, key);
  if (kept) return kept;
  const { status } = await brewAll(brew, untrust);
  const attempt = await brewAll(brew, [['untap', key]]);
  const note = status === 'tried' ? undefined : 'brew still trusts it';
  return attempt.status === 'tried' ? { status: 'tried', note } : attempt;
}
