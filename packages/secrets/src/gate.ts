import { isSealed } from '@niwa/files';
import {
  type Content,
  type CredentialScan,
  type Diagnostic,
  type FileWriter,
  isFileCopy,
  type Location,
  MASK,
  type Machine,
} from '@niwa/model';
import { Exemptions } from './exemptions.ts';
import { type LeakedLine, leakedLines } from './leaked-lines.ts';
import { credentialMasker, maskEvident } from './scan/mask.ts';
import { ALLOW, linesToHide, looksLikeCredential } from './scan/scan.ts';
import { Traces } from './traces.ts';

/** These files at the top of the repo are full of digests, which would pass for credentials. */
const NIWAS_OWN = ['niwa.lock', '.luaurc'];

/** Why something must stay out of the repo. It never repeats what it found. */
export interface Suspicion extends Diagnostic {
  readonly location: Location;
}

/** Content that is to lie in the config repo. */
export interface RepoEntry {
  /** Relative to the repo. */
  readonly file: string;
  readonly content: Content;
  /** What a refusal calls it, if not `file`. */
  readonly called?: string;
  /** What the repo has there already. Those lines, and the name, are not this entry's to answer for. */
  readonly before?: readonly Content[];
}

function suspicionOf({ file, called = file }: RepoEntry, leak: LeakedLine): Suspicion {
  const { line, what, isKnown } = leak;
  const finding = isKnown
    ? `has a copy of ${what}, which must not enter the repo`
    : `looks like a credential: ${what}`;
  const allow = `put "${ALLOW}" in a comment on that line`;
  const exempt = `niwa.not_secret(${JSON.stringify(`@self/${file}`)})`;
  return {
    message: `line ${line} of ${called} ${finding}`,
    remedy: isKnown
      ? `A template or a key can take it from niwa.secret. If it is a secret no longer, ${allow}.`
      : `Seal it with \`niwa add secret NAME\`, and take it from niwa.secret. If it is not secret, ${allow}, or ${exempt} in the config.`,
    location: { file: called, line },
    secret: true,
  };
}

/**
 * The one judge of what is secret: the values that the vault has read or sealed, and whatever looks like
 * a credential. All that reaches the repo, a screen, a log, a cache, the journal or the archive asks here.
 */
export class Gate implements CredentialScan {
  readonly exemptions = new Exemptions();
  readonly traces: Traces;
  readonly #machine: Machine;

  constructor(machine: Machine) {
    this.#machine = machine;
    this.traces = new Traces(machine);
  }

  get revision(): string {
    return this.traces.revision;
  }

  remember(files: FileWriter): Promise<void> {
    return this.traces.save(files);
  }

  knows(text: string): boolean {
    return this.traces.isShortSecret(text) || this.traces.find(text).length > 0;
  }

  value(name: string, text: string): boolean {
    return this.knows(text) || looksLikeCredential(name, text);
  }

  words(text: string): boolean {
    return this.mask(text) !== text;
  }

  lines(bytes: Uint8Array): number[] {
    const known = [...leakedLines(this.#machine.files, this.traces, bytes, { byLooks: false })];
    return [...linesToHide(bytes), ...known.map(({ line }) => line)];
  }

  holds(content: Content): boolean {
    const [first] = leakedLines(this.#machine.files, this.traces, content, { byLooks: true });
    return first !== undefined;
  }

  mask(text: string): string {
    return maskEvident(this.#maskKnown(text));
  }

  outputMasker(): (lines: string) => string {
    const mask = credentialMasker();
    return (lines) => mask(this.#maskKnown(lines));
  }

  /** Why an entry must stay out of the repo. `niwa.not_secret` lets no known secret through. */
  suspicions(entry: RepoEntry): Suspicion[] {
    const { file, content, before = [] } = entry;
    const { files } = this.#machine;
    const byLooks = !this.exemptions.covers(file) && !NIWAS_OWN.includes(file);
    if (before.length === 0 && (byLooks ? this.words(file) : this.knows(file))) {
      const shown = this.mask(file);
      const [message, remedy] = [
        `the name of ${shown} has a secret in it`,
        'Give it another name.',
      ];
      return [{ message, remedy, location: { file: shown, line: 1 }, secret: true }];
    }
    const leaksIn = (each: Content): LeakedLine[] => [
      ...leakedLines(files, this.traces, each, { byLooks }),
    ];
    const leaks = leaksIn(content).filter(({ text }) => !text.includes(ALLOW));
    const isCiphertext = (): boolean =>
      leaks.every(({ isKnown }) => !isKnown) && this.#isSealed(content);
    if (leaks.length === 0 || isCiphertext()) return [];
    // A formatter moves a line's spaces, and brings nothing new by that.
    const bare = ({ text }: LeakedLine): string => text.replace(/\s/g, '');
    const old = new Set(before.flatMap(leaksIn).map(bare));
    return leaks.filter((leak) => !old.has(bare(leak))).map((leak) => suspicionOf(entry, leak));
  }

  #isSealed(content: Content): boolean {
    const isFile = isFileCopy(content);
    return isSealed(
      isFile ? this.#machine.files.readPart(content.copyOf, 0, 64) : Buffer.from(content),
    );
  }

  /** It keeps the line ends inside a secret, so that the text has as many lines as before. */
  #maskKnown(text: string): string {
    const spans = this.traces.find(text);
    if (spans.length === 0) return text;
    const bytes = Buffer.from(text);
    let [masked, at] = ['', 0];
    for (const { start, end } of spans) {
      if (start >= at) masked += bytes.toString('utf8', at, start) + MASK;
      masked += bytes.toString('latin1', Math.max(start, at), end).replace(/[^\n]/g, '');
      at = Math.max(at, end);
    }
    return masked + bytes.toString('utf8', at);
  }
}
