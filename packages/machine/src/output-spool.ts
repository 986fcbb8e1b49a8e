import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const POLL_MILLISECONDS = 100;
const PIECE_BYTES = 1024 * 1024;
/** Of output that is still unread when its program ends, only this much of the end is passed on. */
const MOST_BACKLOG_BYTES = 32 * PIECE_BYTES;
const NEWLINE = 0x0a;

/**
 * A file with no name, into which a program prints. A daemon that the program starts would hold a
 * pipe open and keep niwa waiting, and a file with a name would keep the unmasked text after a kill.
 */
export class OutputSpool {
  readonly descriptor: number;
  readonly #onOutput: (text: string) => void;
  readonly #timer: NodeJS.Timeout;
  #position = 0;

  /** `onOutput` is given whole lines, so that no credential is cut in two. */
  constructor(onOutput: (text: string) => void) {
    const file = path.join(os.tmpdir(), `niwa-output-${randomUUID()}`);
    this.descriptor = fs.openSync(file, 'ax+', 0o600);
    fs.unlinkSync(file);
    this.#onOutput = onOutput;
    this.#timer = setInterval(() => this.#poll(), POLL_MILLISECONDS);
  }

  /** Passes on whatever is left. */
  close(): void {
    clearInterval(this.#timer);
    try {
      const { size } = fs.fstatSync(this.descriptor);
      if (size - this.#position > MOST_BACKLOG_BYTES) {
        this.#position = size - MOST_BACKLOG_BYTES;
        this.#position += this.#readPiece().indexOf(NEWLINE) + 1;
        this.#onOutput('[some output is left out]\n');
      }
      while (this.#position < size && this.#passOn(true));
    } finally {
      fs.closeSync(this.descriptor);
    }
  }

  #poll(): void {
    try {
      this.#passOn(false);
    } catch {
      // The same text is passed on again by `close`, where an exception reaches the caller.
    }
  }

  #readPiece(): Buffer {
    const piece = Buffer.allocUnsafe(PIECE_BYTES);
    return piece.subarray(0, fs.readSync(this.descriptor, piece, 0, PIECE_BYTES, this.#position));
  }

  /** Says whether there was anything to pass on. */
  #passOn(hasEnded: boolean): boolean {
    const piece = this.#readPiece();
    const takesAll = hasEnded || piece.length === PIECE_BYTES;
    const length = piece.lastIndexOf(NEWLINE) + 1 || (takesAll ? piece.length : 0);
    if (length > 0) this.#onOutput(piece.toString('utf8', 0, length));
    this.#position += length;
    return length > 0;
  }
}
