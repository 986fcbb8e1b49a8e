import { createHash } from 'node:crypto';
import type { Completion, FileReader, Machine, Stat } from '@niwa/model';

/** The coarsest clock that a disk has. Within this, a second write may leave the same times. */
const TICK_MILLISECONDS = 2000;

/** What can be answered at once. */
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
/** What takes a process: a fact, or a command as JSON. */
type Question = 'name' | 'owner' | 'os' | 'id' | `{${string}`;

/** All that some work asked of a machine, each with a fingerprint of the answer. */
export interface Recording {
  readonly looks: readonly (readonly [Look, about: string, answer: string])[];
  /** The questions of a round were under way together, and the rounds came in this order. */
  readonly rounds: readonly (readonly (readonly [Question, answer: string])[])[];
}

function fingerprint(answer: unknown): string {
  if (answer === undefined) return '';
  if (answer instanceof Object && 'signature' in answer) return String(answer.signature);
  return createHash('sha256').update(JSON.stringify(answer)).digest('base64');
}

/**
 * Stands between a machine and work that only reads it. Such work depends on nothing but the answers
 * that it gets, so while the machine gives the same ones, its result stands too.
 */
export class Recorder {
  readonly machine: Machine;
  /** Of the files that were hashed, each under its signature and path. */
  readonly digests = new Map<string, string>();
  readonly #real: Machine;
  readonly #settledBefore = Date.now() - TICK_MILLISECONDS;
  readonly #seen = new Map<string, readonly [Look, string, unknown]>();
  readonly #rounds: [Question, string][][] = [];
  /** Answers that `confirms` got, so that no program runs twice. */
  readonly #unused = new Map<Question, Completion | string>();
  #roundIsOpen = false;
  #reliable = true;
  /** Whether each file that was read is known by its signature. */
  #settled = true;

  constructor(real: Machine, knownDigest: (key: string) => string | undefined) {
    this.#real = real;
    const look =
      <L extends Look>(name: L) =>
      (about = ''): Seen<L> =>
        this.#look(name, about);
    const fact = (name: Question) => (): Promise<string> => this.#ask(name);
    const files: FileReader = {
      stat: look('stat'),
      follow: look('follow'),
      list: look('list'),
      readLink: look('readLink'),
      realPath: look('realPath'),
      read: (path) => this.#read(path, () => real.files.read(path)),
      readEnd: (path, ...span) => this.#read(path, () => real.files.readEnd(path, ...span)),
      attributes: (path) => this.#read(path, () => real.files.attributes(path)),
      digest: (path) =>
        this.#read(path, (signature) => {
          const key = signature && `${signature} ${path}`;
          const digest = (key && knownDigest(key)) || real.files.digest(path);
          if (key) this.digests.set(key, digest);
          return digest;
        }),
    };
    this.machine = {
      platform: real.platform,
      arch: real.arch,
      paths: real.paths,
      sandbox: real.sandbox,
      unattended: real.unattended,
      abbreviate: real.abbreviate,
      locate: real.locate,
      files,
      facts: {
        name: fact('name'),
        owner: fact('owner'),
        os: fact('os'),
        id: fact('id'),
        tags: look('tags'),
        user: look('user'),
      },
      variable: look('variable'),
      findProgram: look('findProgram'),
      query: (command) => {
        // A token reaches a program as its input, and so must never reach the recording.
        this.#reliable &&= !command.fromConfig && command.input === undefined;
        return this.#ask(JSON.stringify({ ...command, signal: undefined }) as Question);
      },
      // A replay would run the same programs, with no word beforehand.
      announce: () => {
        this.#reliable = false;
      },
      now: () => {
        this.#reliable = false;
        return real.now();
      },
    };
  }

  /** Nothing, if some answer could change without its fingerprint, or some question must not be kept. */
  get recording(): Recording | undefined {
    const { looks } = this;
    return this.#reliable && looks ? { looks, rounds: this.#rounds } : undefined;
  }

  /** Only what was answered at once, without what programs said. */
  get looks(): Recording['looks'] | undefined {
    if (!this.#settled) return undefined;
    return Array.from(
      this.#seen.values(),
      ([look, about, answer]) => [look, about, fingerprint(answer)] as const,
    );
  }

  /** Asks it all again. Programs come last, so that they run only if the work would run them too. */
  async confirms({ looks, rounds }: Recording): Promise<boolean> {
    try {
      if (
        looks.some(
          ([look, about, answer]) => fingerprint(LOOKS[look](this.#real, about)) !== answer,
        )
      )
        return false;
    } catch {
      return false;
    }
    for (const round of rounds) {
      const same = round.map(async ([question, before]) => {
        const answer = await this.#put(question);
        this.#unused.set(question, answer);
        return fingerprint(answer) === before;
      });
      if ((await Promise.all(same)).includes(false)) return false;
    }
    return true;
  }

  #look<L extends Look>(look: L, about: string): Seen<L> {
    const key = `${look} ${about}`;
    const seen = this.#seen.get(key) ?? [
      look,
      about,
      this.#unlessFailing(() => LOOKS[look](this.#real, about)),
    ];
    this.#seen.set(key, seen);
    return seen[2] as Seen<L>;
  }

  /** A file's signature speaks for its bytes, if it was taken first and a tick has passed since. */
  #read<T>(path: string, read: (signature: Stat['signature'] | undefined) => T): T {
    const own = this.#look('stat', path);
    const stat = own?.type === 'link' ? this.#look('follow', path) : own;
    const settled = stat !== undefined && stat.changed < this.#settledBefore;
    this.#settled &&= settled;
    return this.#unlessFailing(() => read(settled ? stat.signature : undefined));
  }

  #unlessFailing<T>(look: () => T): T {
    try {
      return look();
    } catch (error) {
      this.#settled = false;
      throw error;
    }
  }

  async #ask<T extends Completion | string>(question: Question): Promise<T> {
    if (!this.#roundIsOpen) this.#rounds.push([]);
    this.#roundIsOpen = true;
    const round = this.#rounds.at(-1);
    const unused = this.#unused.get(question);
    this.#unused.delete(question);
    const answer = await (unused ?? this.#put(question));
    this.#roundIsOpen = false;
    round?.push([question, fingerprint(answer)]);
    return answer as T;
  }

  #put(question: Question): Promise<Completion | string> {
    const { facts, query } = this.#real;
    return isFact(question) ? facts[question]() : query(JSON.parse(question));
  }
}

function isFact(question: Question): question is Exclude<Question, `{${string}`> {
  return !question.startsWith('{');
}
