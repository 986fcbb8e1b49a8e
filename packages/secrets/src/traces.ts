// A trace recognises a secret inside any text without holding it, so no vault is asked and no dialog raised.
// Traces outlive the secret's line and its rotation, as copies of its value do.
import { readText, replaceFile, sha256 } from '@niwa/files';
import { type FileWriter, groupBy, type Machine, SHORTEST_TRACED } from '@niwa/model';
import { tellingParts } from './telling-parts.ts';

/** A rolling checksum of `window` bytes. It says which few places in a text are worth a SHA-256. */
interface Checksum {
  readonly window: number;
  readonly multiplier: number;
  /** One less than a power of two. */
  readonly mask: number;
}

interface Trace {
  /** The secret's name. niwa 0.3 kept none. */
  readonly name?: string;
  /** Zero for the digest of an age file. */
  readonly length: number;
  readonly checksum: Checksum;
  /** The checksum of its start. */
  readonly sum: number;
  readonly digest: string;
}

/** Where a secret is in some bytes. */
export interface SecretSpan {
  readonly name?: string;
  readonly start: number;
  readonly end: number;
}

/** One window for every secret, so that one pass over a text finds them all. */
const OF_START: Checksum = { window: SHORTEST_TRACED, multiplier: 31, mask: 0xffff };

const STORED = /^(\d+) (\d+) ([0-9a-f]{64}) (.*)$/gm;
/** The name of an empty file in `traces/`, which niwa 0.3 wrote. Its checksum is the sum of all the bytes. */
const STORED_BY_0_3 = /^(\d+)-(\d+)-([0-9a-f]{64})$/;

function sumOf(bytes: Uint8Array, { window, multiplier }: Checksum): number {
  return bytes
    .subarray(0, window)
    .reduce((sum, byte) => (Math.imul(sum, multiplier) + byte) | 0, 0);
}

type Finder = (bytes: Uint8Array) => SecretSpan[];

/** `traces` all have one checksum. */
function finderOf(checksum: Checksum, traces: readonly Trace[]): Finder {
  const { window, multiplier, mask } = checksum;
  const bySum = groupBy(traces, ({ sum }) => sum);
  // A look in an array for each byte of a text is several times quicker than one in the map.
  const isLikely = new Uint8Array(mask + 1);
  for (const sum of bySum.keys()) isLikely[sum] = 1;
  let weightOfFirst = 1;
  for (let power = 0; power < window; power++) weightOfFirst = Math.imul(weightOfFirst, multiplier);

  return (bytes) => {
    const spans: SecretSpan[] = [];
    let sum = 0;
    for (let at = 0; at < bytes.length; at++) {
      const leaving = at < window ? 0 : (bytes[at - window] ?? 0);
      sum = (Math.imul(sum, multiplier) - Math.imul(leaving, weightOfFirst) + (bytes[at] ?? 0)) | 0;
      if (!isLikely[sum & mask] || at + 1 < window) continue;
      for (const { name, length, digest } of bySum.get(sum & mask) ?? []) {
        const [start, end] = [at + 1 - window, at + 1 - window + length];
        if (sha256(bytes.subarray(start, end)) === digest) spans.push({ name, start, end });
      }
    }
    return spans;
  };
}

/** The traces of every secret that this machine has read or sealed. */
export class Traces {
  readonly #machine: Machine;
  readonly #path: string;
  /** By digest. They are read on first use. */
  #loaded?: Map<string, Trace>;
  #finders?: Finder[];
  #unsaved = false;

  constructor(machine: Machine) {
    this.#machine = machine;
    this.#path = `${machine.paths.state}/secret-traces`;
  }

  /** Changes whenever another value becomes known. */
  get revision(): string {
    return sha256([...this.#all.keys()].sort().join());
  }

  /** `ageFile` is the digest of the file that it came from, which then need not be opened again. */
  learn(name: string, value: string, ageFile?: string): void {
    if (ageFile) this.#add({ name, length: 0, checksum: OF_START, sum: 0, digest: ageFile });
    for (const bytes of tellingParts(value)) {
      const [digest, sum] = [sha256(bytes), sumOf(bytes, OF_START) & OF_START.mask];
      this.#add({ name, length: bytes.length, checksum: OF_START, sum, digest });
    }
  }

  hasName(name: string): boolean {
    return [...this.#all.values()].some((trace) => trace.name === name);
  }

  hasLearnt(ageFile: string): boolean {
    return this.#all.has(ageFile);
  }

  /** Whether a value is, from end to end, a secret that is too short for `find`. */
  isShortSecret(value: string): boolean {
    const text = value.trim();
    return this.#all.size > 0 && text.length < SHORTEST_TRACED && this.#all.has(sha256(text));
  }

  /** In the order of their starts. They may overlap. */
  find(text: string | Uint8Array): SecretSpan[] {
    if (this.#all.size === 0) return [];
    const bytes = typeof text === 'string' ? Buffer.from(text) : text;
    this.#finders ??= Array.from(
      groupBy(
        [...this.#all.values()].filter(({ length }) => length >= SHORTEST_TRACED),
        ({ checksum }) => checksum,
      ),
      ([checksum, traces]) => finderOf(checksum, traces),
    );
    return this.#finders.flatMap((find) => find(bytes)).sort((a, b) => a.start - b.start);
  }

  /** The caller holds the apply lock. */
  async save(files: FileWriter): Promise<void> {
    if (!this.#unsaved) return;
    // Another run may have saved more since these were read.
    const lines = [...new Map([...this.#read(), ...this.#all]).values()]
      .filter(({ checksum }) => checksum === OF_START)
      .map(({ length, sum, digest, name }) => `${length} ${sum} ${digest} ${name}\n`);
    await replaceFile(files, this.#path, lines.join(''), 0o600);
    this.#unsaved = false;
  }

  #add(trace: Trace): void {
    if (this.#all.get(trace.digest)?.checksum === OF_START) return;
    this.#all.set(trace.digest, trace);
    this.#finders = undefined;
    this.#unsaved = true;
  }

  get #all(): Map<string, Trace> {
    this.#loaded ??= this.#read();
    return this.#loaded;
  }

  #read(): Map<string, Trace> {
    const { files, paths } = this.#machine;
    const traces = new Map<string, Trace>();
    for (const { name: file } of files.list(`${paths.state}/traces`)) {
      const [, length, sum, digest] = STORED_BY_0_3.exec(file) ?? [];
      const checksum = { window: Number(length), multiplier: 1, mask: 0xff };
      if (digest)
        traces.set(digest, { length: Number(length), checksum, sum: Number(sum), digest });
    }
    const text = readText(files, this.#path) ?? '';
    for (const [, length, sum, digest = '', name] of text.matchAll(STORED))
      traces.set(digest, {
        name,
        length: Number(length),
        checksum: OF_START,
        sum: Number(sum),
        digest,
      });
    return traces;
  }
}
