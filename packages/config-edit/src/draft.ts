import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import {
  type Copy,
  type Declaration,
  formatLocation,
  groupBy,
  type Identity,
  identicalClaims,
  type Machine,
  NiwaError,
  problemOf,
  type Resource,
  type Rewrite,
} from '@niwa/model';
import { type Candidate, Candidates, type Destination } from './candidates.ts';
import { renderStatement } from './compose.ts';
import { withCopies } from './overlay.ts';
import { loadParser } from './syntax.ts';

export interface EditRequest extends Pick<Rewrite, 'forms' | 'copies' | 'near'> {
  /** The identities that may change, each with the test that its new winner must pass. */
  readonly intended: ReadonlyMap<Identity, (winner: Declaration) => boolean>;
  /** The lines to change, as they stood when the edit was thought of. Empty for a new line. */
  readonly declared: readonly Resource[];
  /** Whether a declaration is of the family that a new line would belong to. */
  isKin(declaration: Declaration): boolean;
  readonly destination?: Destination;
  /** A person's own words for a new line, which may declare more than was proposed. */
  readonly text?: string;
  /** Other resources that draw on a copied file may change with it. */
  readonly movesSharers?: boolean;
}

export interface EditedFile extends Copy {
  /** The digest of what the edit was made to. If the file has changed since, it does not apply. */
  readonly replaces?: string;
}

/** An edit that has been tried in memory and found to do just what was meant. */
export interface Draft {
  readonly files: readonly EditedFile[];
  readonly winners: ReadonlyMap<Identity, Declaration>;
  /** The other resources that it changes, as they draw on a copied file. */
  readonly sharers: readonly Declaration[];
}

/** Runs the config that a machine holds, for its resources. Throws if it does not load. */
export type Evaluate = (machine: Machine) => Promise<readonly Resource[]>;

/** No edit could be found that is sure to be right. */
export class NoEdit extends Error {
  /** Of an edit to several resources, those that are known to be at fault, each with its reason. */
  readonly culprits: ReadonlyMap<Identity, string>;

  constructor(message: string, culprits: ReadonlyMap<Identity, string> = new Map()) {
    super(message);
    this.culprits = culprits;
  }
}

export function sameDeclarations(a: Resource | undefined, b: Resource | undefined): boolean {
  if (!a || !b || a.declarations.length !== b.declarations.length) return false;
  return a.declarations.every((each, index) => {
    const other = b.declarations[index];
    return other !== undefined && each.optional === other.optional && identicalClaims(each, other);
  });
}

const SHARED_SOURCE =
  ', which has the same source; to take it for both, name this one to `niwa pull`';

/** What is wrong with an edit that took a config from `before` to `after`, if anything is. */
function faultOf(
  { intended, text }: EditRequest,
  before: ReadonlyMap<Identity, Resource>,
  after: ReadonlyMap<Identity, Resource>,
): NoEdit | undefined {
  const culprits = new Map<Identity, string>();
  for (const [identity, isRight] of intended) {
    const winner = after.get(identity)?.winner;
    if (!winner || !isRight(winner))
      culprits.set(identity, `the edit would not make the config say that of ${identity}`);
  }
  const faults = [...culprits.values()];
  const bytesOf = (identity: Identity): string | undefined => after.get(identity)?.winner.bytes;
  const byBytes = groupBy(intended.keys(), bytesOf);
  for (const other of new Set([...before.keys(), ...(text === undefined ? after.keys() : [])])) {
    if (intended.has(other) || sameDeclarations(before.get(other), after.get(other))) continue;
    const fault = `the edit would also change ${other}`;
    faults.push(fault);
    // What has come to have the same bytes draws on the same source.
    for (const identity of (bytesOf(other) && byBytes.get(bytesOf(other))) || [])
      culprits.set(identity, fault + SHARED_SOURCE);
  }
  return faults[0] === undefined ? undefined : new NoEdit(faults[0], culprits);
}

export function luauReader({ files, paths }: Machine): (file: string) => string | undefined {
  return (file) => {
    const path = `${paths.config}/${file}`;
    const bytes = files.follow(path) && files.read(path);
    if (bytes && !isUtf8(bytes))
      throw new NoEdit(`${file} is not UTF-8, and an edit would damage it`);
    return bytes && Buffer.from(bytes).toString();
  };
}

function replacing({ files, paths }: Machine, copy: Copy): EditedFile {
  const path = `${paths.config}/${copy.to}`;
  return { ...copy, replaces: files.follow(path) && files.digest(path) };
}

/** New content for a file of the repo, in place of what it holds just now. */
export function editedFile(machine: Machine, to: string, content: string | Uint8Array): EditedFile {
  const digest = createHash('sha256').update(content).digest('hex');
  const mode = machine.files.follow(`${machine.paths.config}/${to}`)?.mode ?? 0o644;
  return replacing(machine, { to, content, digest, mode });
}

function draftOf(
  { intended }: EditRequest,
  files: readonly EditedFile[],
  before: ReadonlyMap<Identity, Resource>,
  after: ReadonlyMap<Identity, Resource>,
): Draft {
  const winners = new Map<Identity, Declaration>();
  const sharers: Declaration[] = [];
  for (const [identity, resource] of after) {
    const { winner } = resource;
    if (intended.has(identity)) winners.set(identity, winner);
    else if (winner.source && !sameDeclarations(before.get(identity), resource))
      sharers.push(winner);
  }
  return { files, winners, sharers };
}

/** Finds an edit, writing nothing. The config must load after it, and differ only as intended. */
export async function draftEdit(
  machine: Machine,
  evaluate: Evaluate,
  request: EditRequest,
): Promise<Draft> {
  const { files, paths } = machine;
  const { forms, copies = [], near, destination, intended, text } = request;
  const byIdentity = async (seen: Machine): Promise<Map<Identity, Resource>> =>
    new Map((await evaluate(seen)).map((resource) => [resource.identity, resource]));
  const before = await byIdentity(machine);

  const ways = new Candidates(await loadParser(), luauReader(machine));
  const [form] = forms;
  const existing = [...intended.keys()].flatMap((identity) => before.get(identity) ?? []);
  const winning = existing.flatMap(({ winner, declarations }) =>
    declarations.filter(({ unit }) => unit?.host === winner.unit?.host),
  );
  const kin = [...before.values()].map(({ winner }) => winner).filter(request.isKin);
  // A line of a shared module is in no file of the repo.
  const home =
    destination ?? (near && files.stat(`${paths.config}/${near.file}`) ? near : undefined);
  const overrides = destination?.isHost && winning.every(({ unit }) => !unit?.host);
  if (overrides && !form)
    throw new NoEdit(
      'it would go into a source that other machines use too, so it needs a pull without --host',
    );
  const shared = winning.find(
    ({ location }) => form && location && !files.stat(`${paths.config}/${location.file}`),
  );
  if (shared && !overrides)
    throw new NoEdit('a shared module declares it; override it with --host');
  let candidates: Iterable<Candidate> = [new Map()];
  const stale = new Map<Identity, string>();
  for (const { identity, winner } of request.declared) {
    const now = before.get(identity)?.winner;
    if (!now) stale.set(identity, 'its line runs only while something changes');
    else if (!identicalClaims(now, winner))
      stale.set(identity, 'the config has changed meanwhile; run this again');
  }
  const [reason] = stale.values();
  if (reason) throw new NoEdit(reason, stale);
  if (form && request.declared.length > 0 && !overrides)
    candidates = ways.replacing(winning, forms);
  else if (text !== undefined) candidates = ways.adding(kin, [], () => text, home);
  else if (form) candidates = ways.adding(kin, forms, (api) => renderStatement(form, api), home);

  let fault: NoEdit | undefined;
  for (const candidate of candidates) {
    // Digests are taken before anything is awaited, so that they are of the text that was edited.
    const edited = [
      ...copies.map((copy) => replacing(machine, copy)),
      ...Array.from(candidate, ([to, content]) => editedFile(machine, to, content)),
    ];
    try {
      const after = await byIdentity(withCopies(machine, edited));
      fault = faultOf(request, before, after);
      if (fault && copies.length > 0) {
        const copied = candidate.size > 0 ? await byIdentity(withCopies(machine, copies)) : after;
        if (!faultOf(request, copied, after))
          fault = request.movesSharers
            ? undefined
            : new NoEdit(fault.message + SHARED_SOURCE, fault.culprits);
      }
      if (!fault) return draftOf(request, edited, before, after);
    } catch (error) {
      if (!(error instanceof NiwaError)) throw error;
      fault = new NoEdit(`the config would not load: ${problemOf(error).message}`);
    }
  }
  const where = winning.flatMap(({ location }) => (location ? formatLocation(location) : []));
  if (fault && !ways.obstacle) throw fault;
  throw new NoEdit(
    ways.obstacle ?? `the call at ${where} does not spell it out; edit that by hand`,
  );
}
