import { readBytes, readText } from '@niwa/files';
import {
  type Acknowledgement,
  type Entry,
  extended,
  type Host,
  type Identity,
  type Step,
  type Vault,
} from '@niwa/model';
import { checksumOf } from './checksum.ts';
import { parseJournal, withoutHistory } from './codec.ts';
import { emptyJournal, type Journal } from './journal.ts';
import { type Intent, type LogRecord, parseLog } from './log.ts';
import { markConfidential, openRecords } from './sealed-records.ts';
import { isAsReleased } from './unsummed-steps.ts';

export function statePaths({ paths: { state } }: Host): Record<'journal' | 'log', string> {
  return { journal: `${state}/journal.json`, log: `${state}/intents.jsonl` };
}

/** Whether a run has left its log behind, for the next writer to clear up after. */
export function wasInterrupted(machine: Host): boolean {
  return machine.files.stat(statePaths(machine).log) !== undefined;
}

function mark(marked: Set<Identity>, identity: Identity, isMarked: boolean | undefined): void {
  if (isMarked) marked.add(identity);
  else if (isMarked === false) marked.delete(identity);
}

/** The journal as it stands, with the intent log played over it. It lives in memory only. */
export class Ledger {
  readonly journal: Journal;
  /** Intents that nothing has settled. On a freshly read ledger, a run died during these. */
  readonly open = new Map<Identity, Intent>();
  /** Every intent in the log that came true, in order. */
  readonly done: Intent[] = [];
  /** The log that has been played, if any. */
  log?: string;
  /** Working copies of the entries' steps, so that each change costs no copy of them. */
  readonly #steps = new Map<number, Step[]>();

  constructor(journal: Journal) {
    this.journal = journal;
  }

  /** A run that follows an interrupted one finishes its entry, so that one undo takes back both. */
  get nextEntry(): number {
    const interrupted = this.done.findLast(({ direction }) => direction === 'apply');
    return interrupted?.entry ?? (this.journal.applies.at(-1)?.id ?? 0) + 1;
  }

  /** Whether one of the journal's steps still says all that it said when it was written. */
  isIntact(step: Step): boolean {
    return step.checksum === undefined ? isAsReleased(step) : step.checksum === checksumOf(step);
  }

  play(record: LogRecord): void {
    const { identity } = record;
    if (record.type === 'intent') {
      this.open.set(identity, record);
      return;
    }
    const intent = this.open.get(identity);
    this.open.delete(identity);
    if (intent && record.happened) {
      this.done.push(intent);
      this.#move(intent, record.left);
      mark(this.journal.carried, identity, intent.direction === 'undo' ? false : intent.carries);
    }
    if (record.acknowledged !== undefined) this.#acknowledge(identity, record.acknowledged);
    mark(this.journal.unfinished, identity, record.unfinished);
    mark(this.journal.carried, identity, record.carried);
  }

  #acknowledge(identity: Identity, acknowledgement: Acknowledgement | null): void {
    if (acknowledgement) this.journal.acknowledged.set(identity, acknowledgement);
    else this.journal.acknowledged.delete(identity);
  }

  #move({ direction, entry: id, when, verb, step }: Intent, left: Step['left']): void {
    const steps = this.#stepsOf({ id, when, verb, steps: [] });
    if (direction === 'apply') {
      const whole = extended(step, { left });
      steps.push(extended(whole, { checksum: checksumOf(whole) }));
      return;
    }
    for (const [identity, acknowledgement] of Object.entries(step.superseded ?? {})) {
      this.#acknowledge(identity, acknowledgement);
    }
    const position = steps.findLastIndex(({ identity }) => identity === step.identity);
    if (position >= 0) steps.splice(position, 1);
    if (steps.length === 0) {
      this.journal.applies.splice(this.#indexOf(id), 1);
      this.#steps.delete(id);
    }
  }

  #stepsOf(blank: Entry): Step[] {
    const known = this.#steps.get(blank.id);
    if (known) return known;
    const { applies } = this.journal;
    const index = this.#indexOf(blank.id);
    const entry = applies[index] ?? blank;
    const steps = [...entry.steps];
    applies[index < 0 ? applies.length : index] = { ...entry, steps };
    this.#steps.set(blank.id, steps);
    return steps;
  }

  #indexOf(id: number): number {
    return this.journal.applies.findLastIndex((entry) => entry.id === id);
  }
}

function readStored(
  machine: Host,
  normalise: (identity: Identity) => Identity,
  history: boolean,
): Journal {
  const path = statePaths(machine).journal;
  const parse = (text: string | undefined): Journal =>
    text === undefined ? emptyJournal() : parseJournal(text, path, normalise, { history });
  try {
    const short = history ? undefined : withoutHistory(readBytes(machine.files, path));
    if (short) return parse(short);
  } catch {
    // Damage is reported by its place in the whole file.
  }
  return parse(readText(machine.files, path));
}

/**
 * Reads without writing or locking, so it is safe while another process applies. Without its
 * `history`, which only ever grows, a ledger must not be saved.
 */
export function readLedger(
  machine: Host,
  normalise: (identity: Identity) => Identity,
  { history = true, vault }: { readonly history?: boolean; readonly vault?: Vault } = {},
): Ledger {
  const paths = statePaths(machine);

  // The log comes first: if its run finishes in between, the newer journal already holds it.
  const logText = readText(machine.files, paths.log);
  const ledger = new Ledger(readStored(machine, normalise, history));
  if (vault) openRecords(ledger.journal, vault, normalise);

  const log = logText === undefined ? undefined : parseLog(logText, paths.log, vault);
  if (log && log.name !== ledger.journal.log) {
    ledger.log = log.name;
    for (const record of log.sealed) markConfidential(ledger.journal, record);
    for (const record of log.records) ledger.play(record);
  }
  return ledger;
}
