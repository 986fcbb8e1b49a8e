import { type Acknowledgement, field, type Identity, isDict, NiwaError } from '@niwa/model';
import * as z from 'zod';
import { type Journal, SCHEMA } from './journal.ts';
import { formatDocument, parseJson, sortedByBytes } from './json.ts';
import { describeDamage, readClaim, storeClaim, storedEntry, storeEntry } from './records.ts';

const storedJournal = z.looseObject({
  schema: z.literal(SCHEMA),
  acknowledged: z.custom<Record<string, unknown>>(isDict, 'it is not a record'),
  applies: z.array(storedEntry).default([]),
  declined: z.array(z.string()).default([]),
  unfinished: z.array(z.string()).optional(),
  carried: z.array(z.string()).optional(),
  log: z.string().optional(),
});

function acknowledgementOf(identity: Identity, stored: unknown): Acknowledgement {
  try {
    return readClaim(stored);
  } catch (error) {
    throw new TypeError(`acknowledged › ${identity}: ${describeDamage(error)}`);
  }
}

/** Two old spellings of one resource become one identity, and the later word on it stands. */
function byIdentity(
  stored: Record<string, unknown>,
  normalise: (identity: Identity) => Identity,
): Map<Identity, Acknowledgement> {
  const acknowledged = new Map<Identity, Acknowledgement>();
  for (const spelling of Object.keys(stored)) {
    const acknowledgement = acknowledgementOf(spelling, stored[spelling]);
    const identity = normalise(spelling);
    const later = (acknowledgement.applied ?? '') >= (acknowledged.get(identity)?.applied ?? '');
    if (later) acknowledged.set(identity, acknowledgement);
  }
  return acknowledged;
}

function refuseNewer(document: unknown, path: string): void {
  const schema = isDict(document) ? field(document, 'schema') : undefined;
  if (typeof schema !== 'number' || schema <= SCHEMA) return;
  throw new NiwaError('journal', {
    message: `${path} has schema ${schema}, written by a newer niwa; this one reads schema ${SCHEMA}`,
    remedy:
      'Upgrade niwa: run its installer again, or `npm install -g`. The journal was left as it is.',
  });
}

/** niwa 0.1 could do without these two, but beside a field of no known name, one has been misspelt. */
function refuseMisspelt(document: unknown): void {
  if (!isDict(document)) return;
  const lacking = ['applies', 'declined'].find((name) => !Object.hasOwn(document, name));
  const odd = Object.keys(document).find(
    (name) => name === 'log' || !(name in storedJournal.shape),
  );
  if (lacking && odd) throw new Error(`it has "${odd}", but no "${lacking}"`);
}

/** Steps keep the spelling that they were written with, because the archive is filed under it. */
export function parseJournal(
  text: string,
  path: string,
  normalise: (identity: Identity) => Identity = (identity) => identity,
  { history = true } = {},
): Journal {
  try {
    const document = parseJson(text);
    refuseNewer(document, path);
    refuseMisspelt(document);
    const skipsHistory = !history && isDict(document) && Array.isArray(document.applies);
    const { schema, acknowledged, applies, declined, unfinished, carried, log, ...unknown } =
      storedJournal.parse(skipsHistory ? { ...document, applies: [] } : document);
    return {
      acknowledged: byIdentity(acknowledged, normalise),
      applies,
      declined: new Set(declined),
      unfinished: new Set(unfinished),
      carried: new Set(carried),
      confidential: new Set(),
      log,
      unknown,
    };
  } catch (error) {
    if (error instanceof NiwaError) throw error;
    throw new NiwaError('journal', {
      message: `${path} is damaged: ${describeDamage(error)}`,
      remedy:
        `Repair it or restore it from a backup. \`mv '${path}' '${path}.damaged'\` starts a new journal: the machine ` +
        'and the archive stay as they are, but earlier applies can no longer be undone.',
    });
  }
}

const HISTORY_START = '\n  "applies": [\n';
const HISTORY_END = '\n  ],\n  "declined": [';

/**
 * A journal's text with an empty history, if it is laid out as niwa writes it. History only grows, and
 * a plan has no use for it. No text in JSON holds a line end, so only the layout can match these marks.
 */
export function withoutHistory(bytes: Uint8Array = Buffer.of()): string | undefined {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const [start, end] = [buffer.indexOf(HISTORY_START), buffer.lastIndexOf(HISTORY_END)];
  if (start < 0 || end < start) return undefined;
  return (
    new TextDecoder().decode(buffer.subarray(0, start + HISTORY_START.length)) +
    buffer.toString('utf8', end)
  );
}

function listOrNothing(identities: ReadonlySet<Identity>): Identity[] | undefined {
  return identities.size > 0 ? sortedByBytes(identities) : undefined;
}

export function formatJournal(journal: Journal): Buffer {
  const acknowledged = [...journal.acknowledged].map(([id, claim]) => [
    id,
    () => storeClaim(claim),
  ]);
  const document = {
    schema: SCHEMA,
    acknowledged: Object.fromEntries(acknowledged),
    applies: journal.applies.map(storeEntry),
    declined: sortedByBytes(journal.declined),
    unfinished: listOrNothing(journal.unfinished),
    carried: listOrNothing(journal.carried),
    log: journal.log,
    ...journal.unknown,
  };
  return formatDocument(document);
}
