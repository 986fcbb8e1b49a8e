import { createHash } from 'node:crypto';
import { isGuarded, type Machine } from '@niwa/model';
import { hasSettled } from './file-reader.ts';

/** What can be asked of a machine without starting a program. */
const LOOKS = {
  stat: ({ files }, path) => files.stat(path),
  follow: ({ files }, path) => files.follow(path),
  list: ({ files }, path) => files.list(path),
  readLink: ({ files }, path) => files.readLink(path),
  realPath: ({ files }, path) => files.realPath(path),
  variable: (machine, name) => machine.variable(name),
  findProgram: (machine, name) => machine.findProgram(name),
  tags: ({ facts }, _) => facts.tags(),
  user: ({ facts }, _) => facts.user(),
} satisfies Record<string, (machine: Machine, about: string) => unknown>;

type Look = keyof typeof LOOKS;
type Seen<L extends Look> = ReturnType<(typeof LOOKS)[L]>;

/** All that some work looked at, each with a fingerprint of what it saw. */
export type Recording = readonly (readonly [Look, about: string, answer: string])[];

/** It never has the answer's text, as a variable may hold a token. */
function fingerprint(answer: unknown): string {
  if (answer === undefined) return '';
  if (isGuarded(answer)) return 'guarded';
  if (answer instanceof Object && 'signature' in answer) return String(answer.signature);
  return createHash('sha256').update(JSON.stringify(answer)).digest('base64');
}

/** Keeping out of a guarded folder is an answer like any other: it changes if a link on the way does. */
function answerTo(machine: Machine, look: Look, about: string): unknown {
  try {
    return LOOKS[look](machine, about);
  } catch (error) {
    if (isGuarded(error)) return error;
    throw error;
  }
}

export function looksTheSame(machine: Machine, recording: Recording): boolean {
  try {
    return recording.every(
      ([look, about, answer]) => fingerprint(answerTo(machine, look, about)) === answer,
    );
  } catch {
    return false;
  }
}

/** Stands between a machine and work that only reads it, and notes what that work looks at. */
export class Recorder {
  readonly machine: Machine;
  readonly #real: Machine;
  readonly #startedAt: number;
  readonly #seen = new Map<string, readonly [Look, string, unknown]>();
  /** Whether each file that was read is known by its signature. */
  #reliable = true;

  constructor(real: Machine) {
    this.#real = real;
    this.#startedAt = real.now().getTime();
    const look =
      <L extends Look>(name: L) =>
      (about = ''): Seen<L> =>
        this.#look(name, about);
    this.machine = {
      ...real,
      files: {
        stat: look('stat'),
        follow: look('follow'),
        list: look('list'),
        readLink: look('readLink'),
        realPath: look('realPath'),
        read: (path) => this.#read(path, () => real.files.read(path)),
        readPart: (path, ...span) => this.#read(path, () => real.files.readPart(path, ...span)),
        attributes: (path) => this.#read(path, () => real.files.attributes(path)),
        digest: (path) => this.#read(path, () => real.files.digest(path)),
      },
      facts: { ...real.facts, tags: look('tags'), user: look('user') },
      variable: look('variable'),
      findProgram: look('findProgram'),
    };
  }

  /** Nothing, if something could change without its fingerprint. */
  get recording(): Recording | undefined {
    if (!this.#reliable) return undefined;
    return Array.from(
      this.#seen.values(),
      ([look, about, answer]) => [look, about, fingerprint(answer)] as const,
    );
  }

  #look<L extends Look>(look: L, about: string): Seen<L> {
    const key = `${look} ${about}`;
    const seen = this.#seen.get(key) ?? [
      look,
      about,
      this.#unlessFailing(() => answerTo(this.#real, look, about)),
    ];
    this.#seen.set(key, seen);
    if (isGuarded(seen[2])) throw seen[2];
    return seen[2] as Seen<L>;
  }

  /** The signature is taken before the bytes, so that no write can fall between them unseen. */
  #read<T>(path: string, read: () => T): T {
    const own = this.#look('stat', path);
    const stat = own?.type === 'link' ? this.#look('follow', path) : own;
    this.#reliable &&= stat !== undefined && hasSettled(stat, this.#startedAt);
    return this.#unlessFailing(read);
  }

  #unlessFailing<T>(look: () => T): T {
    try {
      return look();
    } catch (error) {
      this.#reliable &&= isGuarded(error);
      throw error;
    }
  }
}
