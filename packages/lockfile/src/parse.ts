import TOML from '@iarna/toml';
import * as z from 'zod';
import manifest from '../package.json' with { type: 'json' };
import {
  type Lockfile,
  LockfileError,
  type LockfileIssue,
  TABLES,
  type Table,
} from './lockfile.ts';

/** The newest writer that this package reads, and the one that it writes as. */
export const VERSION: string = manifest.version;

const MOST_BYTES = 4 * 1024 * 1024;

const word = z.string('text').regex(/^[^\s\0-][^\0\n]*$/, 'text that does not start with "-"');
const sha256 = z.string('text').regex(/^[0-9a-f]{64}$/, '64 lower-case hex digits');
const commit = z.string('text').regex(/^[0-9a-f]{4,64}$/, 'a commit hash');
const fullCommit = z.string('text').regex(/^[0-9a-f]{40}([0-9a-f]{24})?$/, 'a whole commit hash');

function schemaOf(object: typeof z.strictObject | typeof z.object): z.ZodType<Lockfile> {
  const table = <T>(pin: z.ZodType<T>): z.ZodType<Record<string, T>> =>
    z.record(z.string(), pin, 'a table');
  const asset = object({ name: word, sha256 }, 'a table');
  const release = object(
    { version: word, sha256, tag: word.optional(), assets: table(asset).optional() },
    'a table',
  ).refine((pin) => pin.sha256 === (pin.assets?.['darwin-arm64'] ?? pin).sha256, {
    // niwa 0.1 goes by the first and this one by the second, so they would install different files.
    path: ['sha256'],
    message: 'the same as that of its darwin-arm64 asset',
  });
  return object({
    niwa: z.string('text').optional(),
    github_release: table(release).default({}),
    mise: table(object({ version: word }, 'a table')).default({}),
    use: table(object({ ref: word, commit, sha256 }, 'a table')).default({}),
    git: table(object({ url: word, ref: word, commit: fullCommit }, 'a table')).optional(),
    download: table(object({ sha256 }, 'a table')).optional(),
  });
}

/** The parser keeps no positions, so a path is followed down the text, a key at a time. */
function lineOf(lines: readonly string[], path: readonly PropertyKey[]): number {
  let at = 0;
  for (const key of path.map(String)) {
    const escaped = key.replace(
      /[^\w]/g,
      (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`,
    );
    const mention = new RegExp(`^(?!\\s*#)(.*[\\s[.{,])?["']?${escaped}["']?\\s*[.=\\]]`, 'u');
    const start = at;
    for (let index = start; index < lines.length; index++) {
      if (mention.test(lines[index] ?? '')) {
        at = index;
        break;
      }
      // A field that is missing from its table is reported there, not found in the next one.
      if (path.indexOf(key) > 1 && index > start && /^\s*\[/.test(lines[index] ?? '')) break;
    }
  }
  return at + 1;
}

/** A part that is not a plain number counts as 0, as it did for niwa 0.1. */
function isNewer(version: string): boolean {
  const [theirs = [], ours = []] = [version, VERSION].map((text) =>
    [0, 1, 2].map((index) => Number(/^\d+$/.exec(text.split('.')[index] ?? '')?.[0] ?? 0)),
  );
  return (theirs.map((part, index) => part - (ours[index] ?? 0)).find((by) => by !== 0) ?? 0) > 0;
}

/** A pin that breaks the format's rules, in a lock that is otherwise sound. */
export interface UnsoundPin {
  readonly table: Table;
  readonly name: string;
}

/** Takes each pin that the schema refuses out of the document, and returns which they were. */
function dropUnsoundPins(document: Record<string, unknown>): UnsoundPin[] {
  const dropped: UnsoundPin[] = [];
  for (const { path } of schemaOf(z.object).safeParse(document).error?.issues ?? []) {
    const [table, name] = [TABLES.find((each) => each === path[0]), path[1]];
    const pins = table && document[table];
    if (!table || typeof name !== 'string' || !Object.hasOwn(Object(pins), name)) continue;
    Reflect.deleteProperty(Object(pins), name);
    dropped.push({ table, name });
  }
  return dropped;
}

function examine(
  input: string,
  object: Parameters<typeof schemaOf>[0],
  prepare?: (document: Record<string, unknown>) => void,
): Lockfile | LockfileIssue[] {
  if (Buffer.byteLength(input) > MOST_BYTES) {
    return [{ code: 'too-large', line: 1, message: 'it is larger than 4 MB, which is the limit' }];
  }
  // The parser refuses a BOM, and a CR at the end of a comment.
  const text = input.replace(/^\uFEFF|\r(?=\n)/g, '');
  const lines = text.split('\n');
  let document: Record<string, unknown>;
  try {
    document = TOML.parse(text);
  } catch (error) {
    const marker = lines.findIndex((line) => line.startsWith('<<<<<<<'));
    if (marker >= 0)
      return [{ code: 'syntax', line: marker + 1, message: 'it holds a merge conflict' }];
    const line = error instanceof Error && 'line' in error ? Number(error.line) + 1 : 1;
    const reason = text.includes('\0')
      ? 'it is not UTF-8'
      : String(error).replace(/^\w*: | at row .*/gs, '');
    return [{ code: 'syntax', line, message: `it is not valid TOML: ${reason}` }];
  }
  // Before anything else: what looks wrong here may be right in the newer format.
  if (typeof document.niwa === 'string' && isNewer(document.niwa)) {
    const message = `it was written by niwa ${document.niwa}, which is newer than this one (${VERSION})`;
    return [{ code: 'newer', line: lineOf(lines, ['niwa']), message }];
  }

  prepare?.(document);
  const { data, error } = schemaOf(object).safeParse(document);
  return (
    data ??
    error.issues.slice(0, 100).flatMap((issue): LockfileIssue[] =>
      issue.code === 'unrecognized_keys'
        ? issue.keys.slice(0, 100).map((key) => ({
            code: 'unknown-key',
            line: lineOf(lines, [...issue.path, key]),
            message: `${[...issue.path, key].join('.')} is not a key that niwa knows`,
          }))
        : [
            {
              code: 'invalid',
              line: lineOf(lines, issue.path),
              message: `${issue.path.join('.')} must be ${issue.message}`,
            },
          ],
    )
  );
}

function orThrow(outcome: Lockfile | LockfileIssue[]): Lockfile {
  if (!Array.isArray(outcome)) return outcome;
  const [first = { code: 'invalid', line: 1, message: 'it is not a lock' }, ...rest] = outcome;
  throw new LockfileError([first, ...rest]);
}

/** Pass nothing for a file that is missing. Unknown keys are ignored. Throws a `LockfileError`. */
export function parseLockfile(text = ''): Lockfile {
  return orThrow(examine(text, z.object));
}

/** As `parseLockfile`, but a pin that is not valid is left out and named. Any other fault still throws. */
export function salvageLockfile(text = ''): { lock: Lockfile; unsound: UnsoundPin[] } {
  const unsound: UnsoundPin[] = [];
  const lock = orThrow(
    examine(text, z.object, (document) => unsound.push(...dropUnsoundPins(document))),
  );
  return { lock, unsound };
}

/** Everything that is wrong with a lock, unknown keys included. Empty when it is sound. */
export function validateLockfile(text = ''): LockfileIssue[] {
  const outcome = examine(text, z.strictObject);
  return Array.isArray(outcome) ? outcome : [];
}
