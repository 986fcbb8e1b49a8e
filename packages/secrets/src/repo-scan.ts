// Looks for secrets in what already lies in the config repo.
import type { Content, Machine } from '@niwa/model';
import type { Gate, RepoEntry, Suspicion } from './gate.ts';
import { leakedLines } from './leaked-lines.ts';
import { ALLOW } from './scan/scan.ts';
import { tellingParts } from './telling-parts.ts';
import { type SecretSpan, Traces } from './traces.ts';

/** Traces that find only the values that some secrets have now, and none from before a rotation. */
export class PresentValues extends Traces {
  /** The name of the secret that each text gives away. */
  readonly #names = new Map<string, string>();

  constructor(machine: Machine, values: ReadonlyMap<string, string>) {
    super(machine);
    for (const [name, value] of values) {
      this.learn(name, value);
      for (const part of tellingParts(value)) this.#names.set(part.toString('latin1'), name);
    }
  }

  override find(text: string | Uint8Array): SecretSpan[] {
    const bytes = Buffer.from(text);
    return super.find(bytes).flatMap((span) => {
      const name = this.#names.get(bytes.toString('latin1', span.start, span.end));
      return name === undefined ? [] : { ...span, name };
    });
  }
}

/** A line that has a secret's very value. */
export interface SecretCopy {
  readonly line: number;
  /** Such as `the secret "name"`. */
  readonly what: string;
  /** A comment on the line says that it is no secret. */
  readonly isAllowed: boolean;
}

export function copiesIn({ files }: Machine, traces: Traces, content: Content): SecretCopy[] {
  return Array.from(leakedLines(files, traces, content, { byLooks: false }), (leak) => ({
    line: leak.line,
    what: leak.what,
    isAllowed: leak.text.includes(ALLOW),
  }));
}

function entriesOf(machine: Machine, folder = ''): RepoEntry[] {
  const { files, paths } = machine;
  return files.list(`${paths.config}/${folder}`).flatMap(({ name, type }) => {
    const [file, path] = [folder + name, `${paths.config}/${folder}${name}`];
    if (name === '.git' || type === 'other') return [];
    if (type === 'directory') return entriesOf(machine, `${file}/`);
    return { file, content: type === 'link' ? files.readLink(path) : { copyOf: path } };
  });
}

function exposures(machine: Machine, traces: Traces, { file, content }: RepoEntry): Suspicion[] {
  return copiesIn(machine, traces, content)
    .filter(({ isAllowed }) => !isAllowed)
    .map(({ line, what }) => ({
      message: `line ${line} of ${file} has a copy of ${what}, in clear in the repo`,
      remedy: `Take it from niwa.secret, with a template or a key, and rotate it if it was ever pushed. If it is a secret no longer, put "${ALLOW}" in a comment on that line.`,
      location: { file, line },
      secret: true,
    }));
}

/** Each line of the work tree that has one of the secrets of `traces`. */
export function secretsInRepo(machine: Machine, traces: Traces): Suspicion[] {
  return entriesOf(machine).flatMap((entry) => exposures(machine, traces, entry));
}

/** All that lies in the config repo and must not. */
export function scanRepo(machine: Machine, gate: Gate): Suspicion[] {
  return entriesOf(machine).flatMap((entry) => {
    const suspicions = gate.suspicions(entry);
    if (suspicions.length === 0) return [];
    // The gate words a known secret as one that has yet to enter.
    const known = new Map(
      exposures(machine, gate.traces, entry).map((each) => [each.location.line, each]),
    );
    return suspicions.map(
      (each) => (each.location.file === entry.file && known.get(each.location.line)) || each,
    );
  });
}
