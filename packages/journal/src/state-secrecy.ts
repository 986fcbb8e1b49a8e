import type { Host, Secrecy, Writer } from '@niwa/model';
import type { FileArchive } from './archive.ts';
import type { Journal } from './journal.ts';
import { formatRecord, formatSealedRecord, type LogRecord } from './log.ts';
import {
  markConfidential,
  needsSealing,
  recordHoldsSecret,
  secretBearers,
  withRecordsSealed,
} from './sealed-records.ts';
import { markSwept, sweepLooseTexts, sweptAt } from './sweep.ts';

/** Keeps secrets from lying in clear in the state folder, for the length of one session. */
export class StateSecrecy {
  readonly #machine: Host;
  readonly #writer: Writer;
  readonly #secrecy?: Required<Secrecy>;
  readonly #journal: Journal;
  readonly #archive: FileArchive;
  readonly #sweptAt: string | undefined;

  constructor(
    machine: Host,
    writer: Writer,
    { vault, scan }: Secrecy,
    journal: Journal,
    archive: FileArchive,
  ) {
    this.#machine = machine;
    this.#writer = writer;
    this.#secrecy = vault && scan && { vault, scan };
    this.#journal = journal;
    this.#archive = archive;
    this.#sweptAt = sweptAt(machine);
  }

  /** As lines of the intent log. The traces of any secret that a step will write are durable first. */
  async formatRecords(records: readonly LogRecord[]): Promise<string> {
    await this.#judgeRecords(records);
    const vault = this.#secrecy?.vault;
    const isSealed = ({ identity }: LogRecord): boolean => this.#journal.confidential.has(identity);
    if (records.some(isSealed)) await vault?.ensureKey(this.#writer);
    const lineOf = (record: LogRecord): string =>
      vault && isSealed(record) ? formatSealedRecord(record, vault) : formatRecord(record);
    return records.map(lineOf).join('');
  }

  /** Judges these records, and all the journal's if a sweep is due. Says whether more must now be sealed. */
  async judge(records: readonly LogRecord[]): Promise<boolean> {
    const { confidential } = this.#journal;
    const known = confidential.size;
    await this.#judgeRecords(records);
    const scan = this.#secrecy?.scan;
    if (!scan || !this.#isSweepDue) return confidential.size > known;
    for (const identity of secretBearers(scan, this.#journal)) confidential.add(identity);
    return needsSealing(scan, this.#journal);
  }

  async sealedJournal(): Promise<Journal> {
    if (!this.#secrecy || !needsSealing(this.#secrecy.scan, this.#journal)) return this.#journal;
    const { scan, vault } = this.#secrecy;
    await vault.ensureKey(this.#writer);
    return withRecordsSealed(scan, vault, this.#journal);
  }

  /** Ends a run. If it fails, the sweep stays due, and the next run tries again. */
  async sweep(): Promise<void> {
    if (!this.#secrecy) return;
    const [{ scan }, { files }] = [this.#secrecy, this.#writer];
    const everything = this.#isSweepDue;
    if (everything) await sweepLooseTexts(this.#machine, files, scan);
    await this.#archive.sealSecrets({ everything });
    if (sweptAt(this.#machine) !== scan.revision) markSwept(this.#machine, files, scan.revision);
  }

  get #isSweepDue(): boolean {
    return this.#sweptAt !== this.#secrecy?.scan.revision;
  }

  async #judgeRecords(records: readonly LogRecord[]): Promise<void> {
    const scan = this.#secrecy?.scan;
    if (!scan) return;
    await scan.remember(this.#writer.files);
    for (const record of records)
      if (recordHoldsSecret(scan, record)) markConfidential(this.#journal, record);
  }
}
