import { type Pinning, pinOf, withPin } from '@niwa/kind';
import { type Claim, type Declaration, lastLines, type Machine, NiwaError } from '@niwa/model';
import { NEUTRAL_FOLDER } from '../programs/run.ts';
import { requestIn, type Spec } from './spec.ts';

/** Requests that name no release, so that they are their own pins. */
const LITERAL = /^(system$|(path|ref|tag|branch|rev):)/;

/** Only a request that is a number can be told from a version without asking mise. */
export function fits(version: string, claim: Claim<Spec>): boolean {
  const request = requestIn(claim);
  if (LITERAL.test(request) || LITERAL.test(version)) return version === request;
  const number = /^(?:prefix:)?v?([\d.]+)$/.exec(request)?.[1];
  return number === undefined || `${version.replace(/^v/, '')}.`.startsWith(`${number}.`);
}

/** What `sub-1` or `sub-0.1` makes of a version. Going below zero gives the series before. */
function subtract(version: string, amount: string): string {
  const parts = version.split('.').map(Number);
  const left = amount.split('.').map((less, index) => (parts[index] ?? 0) - Number(less));
  const short = left.findIndex((part) => part < 0);
  if (short < 1) return left.join('.');
  return [...left.slice(0, short - 1), (left[short - 1] ?? 0) - 1].join('.');
}

/** `mise latest` takes only a plain request, so the other forms are brought down to one. */
async function pinnedVersion(
  machine: Machine,
  declaration: Declaration<Spec>,
  request = requestIn(declaration),
): Promise<string> {
  if (LITERAL.test(request)) return request;
  const [, amount, base] = /^sub-([\d.]+):(.+)$/.exec(request) ?? [];
  if (amount && base) {
    const from = await pinnedVersion(machine, declaration, base);
    return pinnedVersion(machine, declaration, subtract(from, amount));
  }
  const wanted = `${declaration.key}@${request.replace(/^prefix:/, '')}`;
  const { failure, stdout, stderr } = await machine.query({
    program: 'mise',
    args: ['latest', wanted],
    seconds: 120,
    folder: NEUTRAL_FOLDER,
  });
  const version = stdout.trim();
  if (!failure && /^\S+$/.test(version)) return version;
  throw new NiwaError('machine', {
    message: failure
      ? `could not resolve ${wanted}: ${failure}`
      : `mise knows no version that matches ${wanted}`,
    output: lastLines(stderr),
    location: declaration.location,
  });
}

export function toolPinning(machine: Machine): Pinning<Spec> {
  return {
    table: 'mise',
    isPinned(lock, declaration) {
      const pin = pinOf(lock.mise, declaration.key);
      return !!pin && fits(pin.version, declaration);
    },
    async repin(lock, declaration) {
      const version = await pinnedVersion(machine, declaration);
      return { lock: withPin(lock, 'mise', declaration.key, { version }) };
    },
  };
}
