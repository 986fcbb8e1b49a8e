import { filesBelow } from '@niwa/files';
import {
  type Declaration,
  formatLocation,
  type Identity,
  type Machine,
  NiwaError,
  type Resource,
} from '@niwa/model';
import { cutsFor } from './cuts.ts';
import { type EditedFile, editedFile, luauReader } from './edited-file.ts';
import { withCopies } from './overlay.ts';
import { byIdentity, type Evaluate, NoEdit, type Resources, sameDeclarations } from './proof.ts';
import { linkedSource, sourceUses } from './source-uses.ts';
import { loadParser, type Parse, spliced } from './syntax.ts';

export interface DeletionRequest {
  readonly targets: readonly Identity[];
  /** These may go too, if no edit takes the targets alone: one entry can declare two resources. */
  readonly tolerated?: readonly Identity[];
  /** The config's Luau files, any of which may use a source on some other machine. */
  readonly scripts: readonly string[];
  /** Leaves the sources that nothing uses any more. */
  readonly keepsSources?: boolean;
}

/** An edit that has been tried in memory, and that takes out just these resources. */
export interface Deletion {
  readonly files: readonly EditedFile[];
  readonly deleted: readonly Identity[];
}

const removedFile = (machine: Machine, file: string): EditedFile => ({
  ...editedFile(machine, file, ''),
  removed: true,
});

/** The regular files of a source, by their paths in the repo. */
function filesOf({ files, paths }: Machine, source: string): string[] {
  const path = `${paths.config}/${source}`;
  const type = files.stat(path)?.type;
  if (type !== 'directory') return type === 'file' ? [source] : [];
  return filesBelow(files, path).map((file) => `${source}/${file}`);
}

/** A config from which declarations are being taken, one proven edit after another. */
class Deleter {
  readonly edits = new Map<string, EditedFile>();
  resources: Resources;
  readonly #machine: Machine;
  readonly #evaluate: Evaluate;
  readonly #parse: Parse;

  constructor(machine: Machine, evaluate: Evaluate, parse: Parse, resources: Resources) {
    this.#machine = machine;
    this.#evaluate = evaluate;
    this.#parse = parse;
    this.resources = resources;
  }

  get edited(): Machine {
    return withCopies(this.#machine, [...this.edits.values()]);
  }

  /** Takes out one of a resource's declarations. Gives the reason, if no edit does that and no more. */
  async cut(
    { identity, declarations, winner }: Resource,
    mayGo: ReadonlySet<Identity>,
  ): Promise<string | undefined> {
    const where = winner.location && formatLocation(winner.location);
    let reason: string | undefined;
    for (const candidate of this.#candidates(winner)) {
      const after = await this.#tried(candidate);
      if (!after || (after.get(identity)?.declarations.length ?? 0) >= declarations.length)
        continue;
      const other = [...this.resources.keys(), ...after.keys()].find(
        (each) =>
          !mayGo.has(each) &&
          (!sameDeclarations(this.resources.get(each), after.get(each)) ||
            this.#dangles(after.get(each), candidate)),
      );
      if (other && candidate.removed) return `deleting ${candidate.to} would also change ${other}`;
      reason ??= other && `deleting its line at ${where} would also change ${other}`;
      if (other) continue;
      this.edits.set(candidate.to, candidate);
      this.resources = after;
      return undefined;
    }
    return reason ?? `the call at ${where} does not spell it out; edit that by hand`;
  }

  /** Whether a resource is a link to the file that an edit deletes. */
  #dangles(resource: Resource | undefined, { to, removed }: EditedFile): boolean {
    return !!removed && !!resource && linkedSource(this.#machine, resource.winner) === to;
  }

  *#candidates({ location, key, source }: Declaration): Generator<EditedFile> {
    const [machine, edited] = [this.#machine, this.edited];
    const text = location && luauReader(edited)(location.file);
    if (!location || text === undefined) throw new NoEdit('a shared module declares it');
    for (const cut of this.#parse(text, (chunk) => cutsFor(text, chunk, location.line, key)))
      yield editedFile(machine, location.file, spliced(text, cut));
    // One file of a folder has no line but its copy in the source.
    for (const file of source === undefined ? [] : filesOf(edited, source)) {
      if (file !== source && key.endsWith(file.slice(source?.length)))
        yield removedFile(machine, file);
    }
  }

  async #tried(candidate: EditedFile): Promise<Resources | undefined> {
    const edits = new Map(this.edits).set(candidate.to, candidate);
    try {
      return byIdentity(await this.#evaluate(withCopies(this.#machine, [...edits.values()])));
    } catch (error) {
      if (error instanceof NiwaError) return undefined;
      throw error;
    }
  }
}

const declarationsIn = (resources: Resources): Declaration[] =>
  [...resources.values()].flatMap(({ declarations }) => declarations);

/** The sources that were in use before the edits, and are no longer. */
function unusedSources(
  before: Resources,
  { resources, edited }: Deleter,
  scripts: readonly string[],
): string[] {
  const text = scripts.map(luauReader(edited)).join('\n');
  const isUsed = sourceUses(edited, declarationsIn(resources), text);
  const sources = new Set(declarationsIn(before).flatMap(({ source }) => source ?? []));
  return [...sources].filter((source) => !/\.luau$/.test(source) && !isUsed(source));
}

/** Finds the edit that leaves these resources undeclared, writing nothing. Throws `NoEdit` if it cannot. */
export async function draftDeletion(
  machine: Machine,
  evaluate: Evaluate,
  request: DeletionRequest,
): Promise<Deletion> {
  const { targets, tolerated = [], scripts, keepsSources } = request;
  const before = byIdentity(await evaluate(machine));
  const deleter = new Deleter(machine, evaluate, await loadParser(), before);
  for (const identity of targets) {
    if (!before.has(identity)) throw new NoEdit('its line runs only while something changes');
    for (let left = deleter.resources.get(identity); left; left = deleter.resources.get(identity)) {
      let reason = await deleter.cut(left, new Set(targets));
      if (reason && tolerated.length > 0)
        reason = await deleter.cut(left, new Set([...targets, ...tolerated]));
      if (reason) throw new NoEdit(reason, new Map([[identity, reason]]));
    }
  }

  for (const source of keepsSources ? [] : unusedSources(before, deleter, scripts)) {
    for (const file of filesOf(machine, source))
      deleter.edits.set(file, removedFile(machine, file));
  }
  // The lines go before their sources, so that the config loads wherever a run is stopped.
  const files = [...deleter.edits.values()].sort(
    (a, b) => Number(!!a.removed) - Number(!!b.removed),
  );
  return {
    files,
    deleted: [...before.keys()].filter((identity) => !deleter.resources.has(identity)),
  };
}
