import { type Acknowledgement, type Identity, NiwaError, type Step, type Vault } from '@niwa/model';
import * as z from 'zod';
import { formatJson, parseJson } from './json.ts';
import { describeDamage, storeClaim, storedClaim, storedStep, storeStep } from './records.ts';

/** A step that is about to be made, or reversed. It is on the disk before the machine changes. */
export interface Intent {
  readonly type: 'intent';
  readonly direction: 'apply' | 'undo';
  readonly identity: Identity;
  readonly entry: number;
  readonly when?: string;
  readonly verb?: string;
  readonly config?: string;
  /** Nobody asked for this package to be upgraded, but its tool may move it with another. */
  readonly beside?: boolean;
  /** A config may act on its result, so the step joins the journal's `carried` if it happens. */
  readonly carries?: boolean;
  readonly step: Step;
}

/** What became of an intent, or a change to an acknowledgement that needed none. */
export interface Settlement {
  readonly type: 'settlement';
  readonly identity: Identity;
  /** The machine changed: the step joins its entry or, for an undo, leaves it. */
  readonly happened: boolean;
  /** `null` drops the acknowledgement; leaving it out leaves that alone. */
  readonly acknowledged?: Acknowledgement | null;
  /** For the step, which could not know it beforehand. */
  readonly left?: Step['left'];
  /** Sets or clears the mark that its step has to be done again. Leaving it out leaves that alone. */
  readonly unfinished?: boolean;
  /** `false` takes it out of the journal's `carried`. */
  readonly carried?: boolean;
}

export type LogRecord = Intent | Settlement;

export interface Log {
  readonly name: string;
  readonly records: readonly LogRecord[];
  /** Those of them that were stored sealed. */
  readonly sealed: readonly LogRecord[];
}

const storedHeader = z.object({ log: z.string() });

const storedRecord: z.ZodType<LogRecord> = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('intent'),
    direction: z.enum(['apply', 'undo']),
    identity: z.string(),
    entry: z.int(),
    when: z.string().optional(),
    verb: z.string().optional(),
    config: z.string().optional(),
    beside: z.boolean().optional(),
    carries: z.boolean().optional(),
    step: storedStep,
  }),
  z.object({
    type: z.literal('settlement'),
    identity: z.string(),
    happened: z.boolean(),
    acknowledged: storedClaim.nullish(),
    left: z.string().optional(),
    unfinished: z.boolean().optional(),
    carried: z.boolean().optional(),
  }),
]);

export function formatHeader(name: string): string {
  return `${JSON.stringify({ log: name })}\n`;
}

export function formatRecord(record: LogRecord): string {
  const stored =
    record.type === 'intent'
      ? { ...record, step: storeStep(record.step) }
      : { ...record, acknowledged: storeClaim(record.acknowledged) };
  return `${formatJson(stored)}\n`;
}

/** A record that holds a secret has a line of one word. */
export function formatSealedRecord(record: LogRecord, vault: Vault): string {
  return `${vault.sealRecord(formatRecord(record))}\n`;
}

const isSealedLine = (line: string): boolean => /^[\w+/]+=*$/.test(line);

function recordIn(line: string, vault: Vault | undefined): LogRecord {
  const text = isSealedLine(line) ? vault?.openRecord(line) : line;
  if (text === undefined)
    throw new Error('a line is sealed with a key that is not on this machine');
  return storedRecord.parse(parseJson(text));
}

/** A last line with no end was never synced, so nothing was done on the strength of it. */
export function parseLog(text: string, path: string, vault?: Vault): Log | undefined {
  const [header, ...lines] = text.split('\n').slice(0, -1);
  if (header === undefined) return undefined;
  try {
    const records = lines.map((line) => recordIn(line, vault));
    return {
      name: storedHeader.parse(parseJson(header)).log,
      records,
      sealed: records.filter((_, at) => isSealedLine(lines[at] ?? '')),
    };
  } catch (error) {
    throw new NiwaError('journal', {
      message: `${path}, the log of an interrupted run, is damaged: ${describeDamage(error)}`,
      remedy:
        'Move it aside. What that run displaced is still in the archive, but undo will not know it.',
    });
  }
}
