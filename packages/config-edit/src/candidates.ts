import { type Declaration, type Form, formatLocation, type Location } from '@niwa/model';
import {
  addRequire,
  appendStatement,
  editCall,
  GET_API,
  insertStatement,
  moveStatement,
} from './statements.ts';
import type { Parse } from './syntax.ts';
import { Unsafe } from './tables.ts';

const ENTRY = 'init.luau';
const INBOX = 'modules/inbox.luau';
/** Calls that start on one line, of which any might be the right one. */
const CHOICES = [0, 1, 2, 3];

const NEW_MODULE = `--!strict\n${GET_API}\n`;

export const NEW_INBOX = `--!strict
-- niwa puts new lines here when no one module is their obvious home. Move them where you like.
${GET_API}
`;

/** A Luau file that a person has chosen for new lines. It need not exist yet. */
export interface Destination {
  readonly file: string;
  /** It is this machine's own, and so can override a line of another. */
  readonly isHost?: boolean;
}

/** New text for some Luau files, by their paths in the repo. */
export type Candidate = ReadonlyMap<string, string>;

type Placed = Pick<Declaration, 'location'>;
type Home = Destination & Partial<Location>;

/** The file that a new line goes to, and the lines there that it might join. */
function placeFor(family: readonly Placed[], home?: Home): { file: string; lines: Set<number> } {
  const near = home?.line === undefined ? undefined : { file: home.file, line: home.line };
  const places = [near, ...family.map(({ location }) => location)].flatMap((place) => place ?? []);
  const modules = new Set(
    places.map(({ file }) => file).filter((file) => file.startsWith('modules/')),
  );
  const [file = INBOX] = home ? [home.file] : modules.size === 1 ? modules : [];
  return {
    file,
    lines: new Set(places.flatMap((place) => (place.file === file ? place.line : []))),
  };
}

export const canJoin = ({ item, shared }: Form): boolean => item !== undefined || shared === true;

/** Ways to make an edit, the best first. Whether one is right is for evaluation to say. */
export class Candidates {
  /** Why some way was ruled out. */
  obstacle?: string;
  readonly #parse: Parse;
  readonly #read: (file: string) => string | undefined;

  constructor(parse: Parse, read: (file: string) => string | undefined) {
    this.#parse = parse;
    this.#read = read;
  }

  /** Changes each of these declarations where it stands. */
  *replacing(declarations: readonly Placed[], forms: readonly Form[]): Generator<Candidate> {
    const lines = new Map(
      declarations.flatMap(({ location: at }) => (at ? [[formatLocation(at), at]] : [])),
    );
    // From the bottom up, so that one edit does not move the line of the next.
    const places = [...lines.values()].sort((a, b) => b.line - a.line);
    for (const choice of CHOICES) {
      const texts = new Map<string, string>();
      const edited = places.filter((place) =>
        forms.some((form) => {
          const text = this.#edit(texts.get(place.file), place, { choice, joining: false }, form);
          return text !== undefined && texts.set(place.file, text);
        }),
      );
      if (edited.length === places.length) yield texts;
    }
  }

  /** Adds an entry to a list or a table that is there already. */
  *joining(family: readonly Placed[], forms: readonly Form[], home?: Home): Generator<Candidate> {
    const { file, lines } = placeFor(family, home);
    for (const form of forms.filter(canJoin)) {
      for (const line of lines) {
        const text = this.#edit(undefined, { file, line }, { choice: 0, joining: true }, form);
        if (text !== undefined) yield new Map([[file, text]]);
      }
    }
  }

  /**
   * A new line goes to its `home`, or to the one module that declares its family, or else to the inbox. There it
   * joins a list or a table if it can, and otherwise stands at the end.
   */
  *adding(
    family: readonly Placed[],
    forms: readonly Form[],
    statement: (api: string) => string,
    home?: Home,
  ): Generator<Candidate> {
    yield* this.joining(family, forms, home);
    const { file } = placeFor(family, home);
    const text = this.#read(file) ?? (file === INBOX ? NEW_INBOX : NEW_MODULE);
    const appended = new Map([[file, appendStatement(this.#parse, text, statement)]]);
    yield appended;
    if (file === ENTRY || home?.line !== undefined || (!home && file !== INBOX)) return;
    // Nothing loads that file yet.
    const entry = this.#read(ENTRY) ?? '';
    const loading = home?.isHost
      ? appendStatement(this.#parse, entry, (api) => `${api}.host()`)
      : addRequire(this.#parse, entry, `@self/${file.replace(/\.luau$/, '')}`);
    yield new Map([...appended, [ENTRY, loading]]);
  }

  /** Adds a statement above another resource's. */
  *inserting({ file, line }: Location, statement: (api: string) => string): Generator<Candidate> {
    const text = insertStatement(this.#parse, this.#read(file) ?? '', line, statement);
    if (text !== undefined) yield new Map([[file, text]]);
  }

  /** Each of these ways, with a statement moved up to stand above another. */
  *moving(ways: Iterable<Candidate>, from: Location, to: Location): Generator<Candidate> {
    const { file } = from;
    for (const way of to.file === file ? ways : []) {
      const text = moveStatement(
        this.#parse,
        way.get(file) ?? this.#read(file) ?? '',
        from.line,
        to.line,
      );
      if (text !== undefined) yield new Map([...way, [file, text]]);
    }
  }

  #edit(
    text: string | undefined,
    { file, line }: Location,
    how: { choice: number; joining: boolean },
    form: Form,
  ): string | undefined {
    try {
      const source = text ?? this.#read(file);
      return source && editCall(this.#parse, source, { line, ...how }, form);
    } catch (error) {
      if (!(error instanceof Unsafe)) throw error;
      if (!how.joining) this.obstacle ??= `${error.message} at ${formatLocation({ file, line })}`;
      return undefined;
    }
  }
}
