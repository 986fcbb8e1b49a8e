// Proving an edit runs the whole config, so many small edits are made one upon another and proved once.
import { sha256 } from '@niwa/files';
import { type Declaration, formatLocation, type Machine, NiwaError } from '@niwa/model';
import { inBatches, merged } from './batches.ts';
import { type Candidate, Candidates } from './candidates.ts';
import { type Draft, type EditRequest, faultOf, staleLines, winningLines } from './draft.ts';
import { type EditedFile, editedFile, luauReader } from './edited-file.ts';
import { withCopies } from './overlay.ts';
import { byIdentity, type Evaluate, NoEdit } from './proof.ts';
import { firstDifference, loadParser, pointAt } from './syntax.ts';

interface Line {
  readonly location: { readonly file: string; line: number };
}

/** Luau files as the edits so far have left them, and where their declarations now stand. */
class Revision {
  readonly #machine: Machine;
  readonly #texts = new Map<string, string>();
  /** The digest of each file as it was first read, which a save meanwhile will not match. */
  readonly #replaces = new Map<string, string>();
  readonly #original: (file: string) => string | undefined;
  readonly #lines = new Map<string, Line>();

  constructor(machine: Machine, declarations: readonly Pick<Declaration, 'location'>[]) {
    this.#machine = machine;
    this.#original = luauReader(machine);
    for (const { location } of declarations) {
      if (location) this.#lines.set(formatLocation(location), { location: { ...location } });
    }
  }

  readonly read = (file: string): string | undefined => {
    const text = this.#texts.get(file) ?? this.#original(file);
    if (text !== undefined && !this.#replaces.has(file)) this.#replaces.set(file, sha256(text));
    return text;
  };

  get files(): EditedFile[] {
    return Array.from(this.#texts, ([to, text]) => ({
      ...editedFile(this.#machine, to, text),
      replaces: this.#replaces.get(to),
    }));
  }

  linesOf(declarations: readonly Pick<Declaration, 'location'>[]): Line[] {
    const lines = declarations.flatMap(
      ({ location }) => (location && this.#lines.get(formatLocation(location))) ?? [],
    );
    return [...new Set(lines)];
  }

  take(candidate: Candidate): void {
    for (const [file, text] of candidate) {
      const old = this.read(file) ?? '';
      this.#texts.set(file, text);
      const moved = pointAt(text, text.length).row - pointAt(old, old.length).row;
      if (moved === 0) continue;
      const changed = pointAt(old, firstDifference(old, text)).row + 1;
      for (const { location } of this.#lines.values()) {
        if (location.file === file && location.line > changed) location.line += moved;
      }
    }
  }
}

export interface JointDraft extends Draft {
  /** For each request, the one file that it changed. */
  readonly fileOf: readonly string[];
}

/** How many of the requests an edit covers, from the first on. Without a draft, its proof has failed. */
export interface Together {
  readonly count: number;
  readonly draft?: JointDraft;
}

/**
 * Takes the first way of each request, for as long as that changes a line or joins a list in one
 * file. It stops at one that needs a new statement, as those after it may join that.
 * No request may have copies.
 */
export async function draftTogether(
  machine: Machine,
  evaluate: Evaluate,
  requests: readonly EditRequest[],
): Promise<Together> {
  const before = byIdentity(await evaluate(machine));
  const winners = Array.from(before.values(), ({ winner }) => winner);
  const revision = new Revision(machine, [
    ...[...before.values()].flatMap(({ declarations }) => declarations),
    // A line that only follows a file declares nothing.
    ...requests.map(({ near }) => ({ location: near })),
  ]);
  const ways = new Candidates(await loadParser(), revision.read);
  const families = new Map<EditRequest['isKin'], Line[]>();

  const firstWay = (request: EditRequest): Candidate | undefined => {
    const { forms, declared, isKin, near, destination } = request;
    if (staleLines(request, before).size > 0) return undefined;
    if (declared.length > 0)
      return ways.replacing(revision.linesOf(winningLines(request, before)), forms).next().value;
    const kin = families.get(isKin) ?? revision.linesOf(winners.filter(isKin));
    families.set(isKin, kin);
    const [home] = revision.linesOf([{ location: near }]);
    return near && !home
      ? undefined
      : ways.joining(kin, forms, destination ?? home?.location).next().value;
  };

  const fileOf: string[] = [];
  let count = 0;
  try {
    for (const batch of inBatches(requests)) {
      const way = firstWay(merged(batch));
      // One of several may be in the way of the rest, so fewer are to be tried.
      if (way?.size !== 1 && count === 0) return { count: batch.length };
      if (way?.size !== 1) break;
      revision.take(way);
      const [file = ''] = way.keys();
      for (const _ of batch) count = fileOf.push(file);
    }
    if (count < 2) return { count };

    const files = revision.files;
    const intended = new Map(requests.slice(0, count).flatMap((each) => [...each.intended]));
    const after = byIdentity(await evaluate(withCopies(machine, files)));
    const isOutOfOrder = ({ intended: own, accepts }: EditRequest): boolean =>
      [...own.keys()]
        .flatMap((identity) => after.get(identity) ?? [])
        .some(({ winner }) => accepts?.(winner) === false);
    if (faultOf({ intended }, before, after) || requests.slice(0, count).some(isOutOfOrder))
      return { count };
    const changed = [...after.values()].filter(({ identity }) => intended.has(identity));
    const made = new Map(changed.map(({ identity, winner }) => [identity, winner]));
    return { count, draft: { files, winners: made, sharers: [], fileOf } };
  } catch (error) {
    if (error instanceof NoEdit || error instanceof NiwaError) return { count };
    throw error;
  }
}
