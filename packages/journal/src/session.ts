import { randomUUID } from 'node:crypto';
import { ensureFolder, replaceFile } from '@niwa/files';
import { type Host, type Identity, NiwaError, type Secrecy, type Writer } from '@niwa/model';
import { FileArchive } from './archive.ts';
import { formatJournal } from './codec.ts';
import { type Ledger, readLedger, statePaths } from './ledger.ts';
import { formatHeader, type Intent, type LogRecord } from './log.ts';
import { StateSecrecy } from './state-secrecy.ts';

/** The one writer of the state directory, from taking the apply lock to giving it back. */
export class Session {
  readonly ledger: Ledger;
  readonly archive: FileArchive;
  readonly #machine: Host;
  readonly #writer: Writer;
  readonly #secrecy: StateSecrecy;
  readonly #release: () => void;
  /** Notes wait here for the next write. If they are lost, observing finds them again. */
  #unwritten: LogRecord[] = [];
  #logging = false;
  #appending: Promise<void> = Promise.resolve();
  #changed: boolean;

  private constructor(
    machine: Host,
    writer: Writer,
    ledger: Ledger,
    release: () => void,
    secrecy: Secrecy,
  ) {
    this.ledger = ledger;
    this.archive = new FileArchive(machine, writer, secrecy);
    this.#secrecy = new StateSecrecy(machine, writer, secrecy, ledger.journal, this.archive);
    this.#machine = machine;
    this.#writer = writer;
    this.#release = release;
    this.#changed = ledger.log !== undefined;
  }

  /** Whoever opens a session settles `ledger.open` before intending anything new. */
  static async open(
    machine: Host,
    writer: Writer,
    normalise: (identity: Identity) => Identity,
    secrecy: Secrecy = {},
  ): Promise<Session> {
    const { state } = machine.paths;
    await writer.files.sync(ensureFolder(machine.files, writer.files, state, 0o700));
    const release = await writer.lock(`${state}/apply.lock`);
    if (!release) {
      throw new NiwaError('busy', {
        message: 'another niwa is already changing this machine and holds the lock',
        remedy: 'Wait for it to finish, then run this again.',
      });
    }
    try {
      const ledger = readLedger(machine, normalise, { vault: secrecy.vault });
      const session = new Session(machine, writer, ledger, release, secrecy);
      if (machine.files.follow(state)?.mode !== 0o700) writer.files.setMode(state, 0o700);
      session.archive.discardStaged();
      return session;
    } catch (error) {
      release();
      throw error;
    }
  }

  /** When this returns, the intents and all that was archived for them have reached the disk. */
  async intend(intents: readonly Intent[]): Promise<void> {
    if (intents.length > 0) await this.#write(intents);
  }

  /** Puts the notes so far on the disk, for those that observing could not find again. */
  async persist(): Promise<void> {
    if (this.#logging && this.#unwritten.length > 0) await this.#write([]);
  }

  async #write(intents: readonly Intent[]): Promise<void> {
    await this.archive.flush();

    const { files } = this.#writer;
    const { log } = statePaths(this.#machine);
    const text = await this.#secrecy.formatRecords([...this.#unwritten, ...intents]);
    if (this.#logging) {
      // A write that failed may have left half a line, which no other may follow.
      this.#appending = this.#appending.then(() => {
        files.append(log, text);
        return files.sync([log]);
      });
      await this.#appending;
    } else {
      // A dead run's log is carried on, less any line that it did not finish.
      const inherited = this.ledger.log && Buffer.from(this.#machine.files.read(log)).toString();
      const name = this.ledger.log ?? randomUUID();
      const head = inherited?.slice(0, inherited.lastIndexOf('\n') + 1) ?? formatHeader(name);
      await replaceFile(files, log, head + text, 0o600);
      this.ledger.log = name;
      this.#logging = true;
    }
    this.#unwritten = [];
    for (const intent of intents) this.ledger.play(intent);
  }

  /** Records what is already so, and therefore need not reach the disk first. */
  note(...records: readonly LogRecord[]): void {
    for (const record of records) {
      this.ledger.play(record);
      this.#unwritten.push(record);
    }
    this.#changed = true;
  }

  decline(refusal: string): void {
    this.ledger.journal.declined.add(refusal);
    this.#changed = true;
  }

  /** Folds the log into `journal.json`, last of all. With an intent open, the log stays instead. */
  async save(): Promise<void> {
    if (this.ledger.open.size > 0) return;
    await this.archive.flush();
    const { journal } = this.ledger;
    const paths = statePaths(this.#machine);
    const hasFound = await this.#secrecy.judge(this.#unwritten);
    if (this.#changed || hasFound) {
      journal.log = this.ledger.log ?? journal.log;
      const stored = formatJournal(await this.#secrecy.sealedJournal());
      const file = this.#machine.files.realPath(paths.journal);
      await replaceFile(this.#writer.files, file, stored, 0o600);
    }
    if (this.#machine.files.stat(paths.log)) this.#writer.files.remove(paths.log);
    await this.#secrecy.sweep();
  }

  close(): void {
    this.#release();
  }
}
