import {
  asPath,
  type Finding,
  type Importer,
  type Invocation,
  type Line,
  NO_EQUIVALENT,
  notCarried,
  nth,
  type Origin,
  placeOf,
  reasonOf,
  withFacts,
} from '@niwa/kind/importing';
import { allOf, type Condition, type Form, isDict } from '@niwa/model';
import { doubtOf, type Entry, settled } from '../outcome/outcome.ts';
import { isSayable } from './flow.ts';

type Words = Pick<Invocation, 'args' | 'asRoot' | 'ownFile'> & { resolve(word: string): string };

const keyOf = (origin: Origin): string => `${placeOf(origin)} ${origin.text}`;

function formWithFacts(form: Form): Form {
  const names = [form.item ?? '', ...Object.keys(form.fields ?? {})];
  if (names.some((name) => withFacts(name) !== name))
    notCarried('it names a path where niwa takes a name');
  const fields = form.fields && withFacts(form.fields);
  return { ...form, args: form.args.map(withFacts), ...(isDict(fields) && { fields }) };
}

/** What each of a script's commands has come to. */
export class Ledger {
  /** Why a command that runs on no machine does not. */
  unreached = 'the script does not get there on a Mac or on Linux, when run with no arguments';
  readonly #importers: readonly Importer[];
  readonly #entries: Entry[] = [];
  readonly #reached = new Set<string>();

  constructor(importers: readonly Importer[]) {
    this.#importers = importers;
  }

  get size(): number {
    return this.#entries.length;
  }

  /** Whether some kind reads this program's commands. */
  knows(program: string): boolean {
    return this.#importers.some(({ commands = {} }) => Object.hasOwn(commands, program));
  }

  /** Notes that a command runs somewhere, so that it is not listed for another call that passes it by. */
  reach(origin: Origin): void {
    this.#reached.add(keyOf(origin));
  }

  list(origin: Origin, reason: string): void {
    this.#add({ ...origin, topic: 'system', reason });
  }

  /** A command that takes paths away. With `mayBeNeedless`, it is if later lines fill them. */
  clear(origin: Origin, reason: string, clears: Entry['clears']): void {
    this.#add({ ...origin, topic: 'system', reason, clears });
  }

  /** What a file that the script hands to another program says. */
  adopt(findings: readonly Finding[], where: Condition): void {
    for (const finding of findings) {
      if (finding.form || finding.reason || where !== false)
        this.#add({ ...finding, when: allOf(where, finding.when ?? true) });
    }
  }

  /** Says whether some kind knows the script at this address. */
  install(url: string, origin: () => Origin): boolean {
    for (const importer of this.#importers) {
      const lines = importer.installer?.(url);
      if (lines) this.#take(lines, origin(), importer);
      if (lines) return true;
    }
    return false;
  }

  /** Says whether some kind takes what is added to a shell's startup file. */
  append(file: string, text: string, origin: () => Origin): boolean {
    const importer = this.#importers.find(({ appended }) => appended);
    if (importer?.appended) this.#take(importer.appended(file, text), origin(), importer);
    return importer !== undefined;
  }

  /** Says whether a kind has taken the command. */
  translate(program: string, origin: Origin, words: () => Words): boolean {
    const reason = reasonOf(() => {
      const { resolve, ...given } = words();
      const invocation = { ...given, origin, path: (word: string) => asPath(resolve(word)) };
      const { when = true } = origin;
      for (const importer of this.#importers) {
        const { commands = {}, findings } = importer;
        if (!Object.hasOwn(commands, program)) continue;
        // One that gathers commands cannot take one back.
        if (findings && (when === false || !isSayable(when))) notCarried(doubtOf(when));
        const lines = commands[program]?.(invocation);
        if (lines) return this.#take(lines, origin, importer, program);
      }
      notCarried(NO_EQUIVALENT);
    });
    if (reason) this.list(origin, reason);
    return !reason;
  }

  findings(): Finding[] {
    const gathered = this.#importers.flatMap(({ findings, macOnly }) =>
      (findings?.() ?? []).map((finding) => ({ ...finding, macOnly })),
    );
    // A helper's command may be passed by in many calls, and is listed for the first.
    const met = new Set(this.#reached);
    const own = this.#entries.filter(
      (entry) => !entry.isUnreached || met.size < met.add(keyOf(entry)).size,
    );
    return settled([...gathered, ...own]);
  }

  #take(lines: readonly Line[], origin: Origin, { macOnly }: Importer, program?: string): void {
    const entries = lines.map((line, at) => ({
      ...nth(origin, at),
      ...line,
      form: line.form && formWithFacts(line.form),
      macOnly,
      program,
    }));
    for (const entry of entries) this.#add(entry);
  }

  #add(entry: Entry): void {
    if (entry.when !== false) this.#entries.push(entry);
    else {
      const { file, line, text, above, beside, topic } = entry;
      this.#entries.push({
        file,
        line,
        text,
        above,
        beside,
        topic,
        reason: this.unreached,
        isUnreached: true,
      });
    }
  }
}
