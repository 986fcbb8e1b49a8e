// A resource whose records hold a secret, such as an overwritten password, has them all encrypted where
// they are stored. A record that no key here opens is carried along as it is, for when the key is back.
import { sha256 } from '@niwa/files';
import { parseIdentity } from '@niwa/identity';
import {
  type Acknowledgement,
  type Claim,
  type CredentialScan,
  effectFields,
  holdsCredential,
  type Identity,
  isDict,
  type Step,
  textField,
  type Vault,
} from '@niwa/model';
import type { Journal } from './journal.ts';
import { formatJson, parseJson } from './json.ts';
import type { LogRecord } from './log.ts';
import { readClaim, storeClaim, storedStep, storeStep } from './records.ts';

/** The kind in the identity of a record that is sealed. */
export const SEALED_KIND = 'sealed';
const PREFIX = `${SEALED_KIND}:`;

const isSealedName = (identity: string): boolean => identity.startsWith(PREFIX);
const sealedName = (identity: Identity): Identity => PREFIX + sha256(identity).slice(0, 16);

/** Whether a resource has an acknowledgement that no key on this machine opens. */
export function isSealedAway(
  acknowledged: ReadonlyMap<Identity, unknown>,
  identity: Identity,
): boolean {
  return acknowledged.has(sealedName(identity));
}

type MaybeClaim = Claim | null | undefined;

function claimsHoldSecret(
  scan: CredentialScan,
  identity: Identity,
  claims: readonly MaybeClaim[],
): boolean {
  if (isSealedName(identity)) return false;
  const { key } = parseIdentity(identity);
  return scan.words(identity) || claims.some((claim) => holdsCredential(scan, key, claim?.spec));
}

function textsIn(json: unknown): string[] {
  if (typeof json === 'string') return [json];
  return Array.isArray(json) || isDict(json) ? Object.values(json).flatMap(textsIn) : [];
}

function stepHoldsSecret(scan: CredentialScan, step: Step): boolean {
  const { identity, effect, made, found, before, superseded = {} } = step;
  if (claimsHoldSecret(scan, identity, [made, found, before])) return true;
  if (Object.entries(superseded).some(([other, claim]) => claimsHoldSecret(scan, other, [claim])))
    return true;
  // A step of niwa 0.1 has the value that it replaced in its effect alone.
  const { previous, ...fields } = effectFields(effect);
  const isValue = found === undefined && isDict(previous);
  const { key } = parseIdentity(identity);
  return (
    textsIn(previous).some((text) => (isValue ? scan.value(key, text) : scan.words(text))) ||
    textsIn(fields).some((text) => scan.words(text))
  );
}

export function recordHoldsSecret(scan: CredentialScan, record: LogRecord): boolean {
  return record.type === 'intent'
    ? stepHoldsSecret(scan, record.step)
    : claimsHoldSecret(scan, record.identity, [record.acknowledged]);
}

/** An old step may have another spelling of its identity than its intent has. */
export function markConfidential({ confidential }: Journal, record: LogRecord): void {
  confidential.add(record.identity);
  if (record.type === 'intent') confidential.add(record.step.identity);
}

/** The resources of which any record holds a secret. */
export function secretBearers(
  scan: CredentialScan,
  { acknowledged, applies }: Journal,
): Identity[] {
  const steps = applies.flatMap((entry) => entry.steps);
  return [
    ...steps.filter((step) => stepHoldsSecret(scan, step)).map(({ identity }) => identity),
    ...[...acknowledged].flatMap(([identity, claim]) =>
      claimsHoldSecret(scan, identity, [claim]) ? identity : [],
    ),
  ];
}

/** The journal's lists of texts that name a resource, or quote a value. */
const LISTS = ['declined', 'unfinished', 'carried'] as const;

export function needsSealing(scan: CredentialScan, journal: Journal): boolean {
  const texts = LISTS.flatMap((list) => [...journal[list]]);
  return journal.confidential.size > 0 || texts.some((text) => scan.words(text));
}

/** The journal as it is stored. */
export function withRecordsSealed(scan: CredentialScan, vault: Vault, journal: Journal): Journal {
  const { confidential } = journal;
  const lists = LISTS.map((list) => [
    list,
    new Set(
      Array.from(journal[list], (text) =>
        scan.words(text) ? PREFIX + vault.sealRecord(text) : text,
      ),
    ),
  ]);
  const sealed = (stored: unknown): { sealed: string } => ({
    sealed: vault.sealRecord(formatJson(stored)),
  });
  const acknowledged = Array.from(
    journal.acknowledged,
    ([identity, claim]): [Identity, Acknowledgement] =>
      confidential.has(identity)
        ? [sealedName(identity), { spec: {}, ...sealed({ identity, claim: storeClaim(claim) }) }]
        : [identity, claim],
  );
  const sealedStep = (step: Step): Step =>
    confidential.has(step.identity)
      ? { identity: sealedName(step.identity), effect: 'Sealed', ...sealed(storeStep(step)) }
      : step;
  return {
    ...journal,
    acknowledged: new Map(acknowledged),
    applies: journal.applies.map((entry) => ({ ...entry, steps: entry.steps.map(sealedStep) })),
    ...Object.fromEntries(lists),
  };
}

/** Opens, in place, the sealed records of a journal that has just been read. */
export function openRecords(
  journal: Journal,
  vault: Vault,
  normalise: (identity: Identity) => Identity,
): void {
  const { acknowledged, applies, confidential } = journal;
  const opened = (record: object): unknown => {
    const text = 'sealed' in record ? vault.openRecord(String(record.sealed)) : undefined;
    return text && parseJson(text);
  };
  for (const name of [...acknowledged.keys()].filter(isSealedName)) {
    const stored = opened(acknowledged.get(name) ?? {});
    if (!isDict(stored)) continue;
    const identity = normalise(textField(stored, 'identity') ?? name);
    acknowledged.delete(name);
    // An apply that lacked the key may have acknowledged it since.
    if (!acknowledged.has(identity)) acknowledged.set(identity, readClaim(stored.claim));
    confidential.add(identity);
  }
  const openStep = (step: Step): Step => {
    const stored = isSealedName(step.identity) && opened(step);
    const whole = stored ? storedStep.parse(stored) : step;
    if (stored) confidential.add(whole.identity);
    return whole;
  };
  for (const [at, entry] of applies.entries())
    applies[at] = { ...entry, steps: entry.steps.map(openStep) };
  for (const list of LISTS.map((name) => journal[name])) {
    for (const entry of [...list].filter(isSealedName)) {
      const text = vault.openRecord(entry.slice(PREFIX.length));
      if (text !== undefined && list.delete(entry)) list.add(text);
    }
  }
}
