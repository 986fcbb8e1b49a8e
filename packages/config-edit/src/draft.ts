import {
  type Declaration,
  formatLocation,
  groupBy,
  type Identity,
  identicalClaims,
  type Location,
  type Machine,
  NiwaError,
  problemOf,
  type Resource,
  type Rewrite,
} from '@niwa/model';
import { type Candidate, Candidates, type Destination } from './candidates.ts';
import { renderStatement } from './compose.ts';
import { type EditedFile, editedFile, luauReader, replacing } from './edited-file.ts';
import { withCopies } from './overlay.ts';
import { byIdentity, type Evaluate, NoEdit, type Resources, sameDeclarations } from './proof.ts';
import { loadParser } from './syntax.ts';

export interface EditRequest
  extends Pick<Rewrite, 'forms' | 'copies' | 'near' | 'accepts' | 'above'> {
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

/** An edit that has been tried in memory and found to do just what was meant. */
export interface Draft {
  readonly files: readonly EditedFile[];
  readonly winners: ReadonlyMap<Identity, Declaration>;
  /** The other resources that it changes, as they draw on a copied file. */
  readonly sharers: readonly Declaration[];
}

const SHARED_SOURCE =
  ', which has the same source; to take it for both, name this one to `niwa pull`';

/** What is wrong with an edit that took a config from `before` to `after`, if anything is. */
export function faultOf(
  { intended, text, accepts }: Pick<EditRequest, 'intended' | 'text' | 'accepts'>,
  before: Resources,
  after: Resources,
): NoEdit | undefined {
  const culprits = new Map<Identity, string>();
  for (const [identity, isRight] of intended) {
    const winner = after.get(identity)?.winner;
    if (!winner || !isRight(winner))
      culprits.set(identity, `the edit would not make the config say that of ${identity}`);
    else if (accepts?.(winner) === false)
      culprits.set(
        identity,
        `no edit gives the lines around ${identity} the order of its file; move them by hand`,
      );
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

function draftOf(
  { intended }: EditRequest,
  files: readonly EditedFile[],
  before: Resources,
  after: Resources,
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

/** The declarations that say what these resources are, which a host's override leaves out. */
export function winningLines({ intended }: EditRequest, resources: Resources): Declaration[] {
  return [...intended.keys()]
    .flatMap((identity) => resources.get(identity) ?? [])
    .flatMap(({ winner, declarations }) =>
      declarations.filter(({ unit }) => unit?.host === winner.unit?.host),
    );
}

/** The lines that no longer stand as they did when the edit was thought of, each with the reason. */
export function staleLines({ declared }: EditRequest, resources: Resources): Map<Identity, string> {
  const stale = new Map<Identity, string>();
  for (const { identity, winner } of declared) {
    const now = resources.get(identity)?.winner;
    if (!now) stale.set(identity, 'its line runs only while something changes');
    else if (!identicalClaims(now, winner))
      stale.set(identity, 'the config has changed meanwhile; run this again');
  }
  return stale;
}

interface EditSite {
  readonly before: Resources;
  /** The declarations to change where they stand. */
  readonly lines: readonly Declaration[];
  readonly home?: Destination;
  kin(): Declaration[];
}

/** The ways to make an edit, the best first. Those that move entries or statements come last. */
function* waysFor(
  ways: Candidates,
  { forms, text, declared, above, destination }: EditRequest,
  { before, lines, home, kin }: EditSite,
): Generator<Candidate> {
  const [form] = forms;
  const nextLine = (): Location | undefined =>
    before.get(above?.() ?? '')?.declarations[0]?.location;
  if (declared.length > 0 && lines.length > 0 && (form || text === undefined)) {
    const sorting = forms.slice(1).filter(({ reorders }) => reorders);
    const edits = function* (): Generator<Candidate> {
      yield* form ? ways.replacing(lines, forms) : [new Map()];
      if (sorting.length > 0) yield* ways.replacing(lines, sorting);
    };
    yield* edits();
    const [from, to] = [lines[0]?.location, nextLine()];
    if (from && to) yield* ways.moving(edits(), from, to);
  } else if (text !== undefined) yield* ways.adding(kin(), [], () => text, home);
  else if (form) {
    const statement = (api: string): string => renderStatement(form, api);
    yield* ways.adding(kin(), forms, statement, home);
    const to = destination ? undefined : nextLine();
    if (to) yield* ways.inserting(to, statement);
  } else yield new Map();
}

/** Finds an edit, writing nothing. The config must load after it, and differ only as intended. */
export async function draftEdit(
  machine: Machine,
  evaluate: Evaluate,
  request: EditRequest,
): Promise<Draft> {
  const { files, paths } = machine;
  const { forms, copies = [], near, destination, text } = request;
  const resourcesOn = async (seen: Machine): Promise<Resources> => byIdentity(await evaluate(seen));
  const before = await resourcesOn(machine);

  const [form] = forms;
  const ways =
    form || text !== undefined || request.above
      ? new Candidates(await loadParser(), luauReader(machine))
      : undefined;
  const winning = winningLines(request, before);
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
  const stale = staleLines(request, before);
  const [reason] = stale.values();
  if (reason) throw new NoEdit(reason, stale);
  const kin = (): Declaration[] =>
    [...before.values()].map(({ winner }) => winner).filter(request.isKin);
  const candidates = ways
    ? waysFor(ways, request, { before, kin, home, lines: overrides ? [] : winning })
    : [new Map()];

  let fault: NoEdit | undefined;
  for (const candidate of candidates) {
    // Digests are taken before anything is awaited, so that they are of the text that was edited.
    const edited = [
      ...copies.map((copy) => replacing(machine, copy)),
      ...Array.from(candidate, ([to, content]) => editedFile(machine, to, content)),
    ];
    try {
      const after = await resourcesOn(withCopies(machine, edited));
      fault = faultOf(request, before, after);
      if (fault && copies.length > 0) {
        const copied = candidate.size > 0 ? await resourcesOn(withCopies(machine, copies)) : after;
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
  if (fault && !ways?.obstacle) throw fault;
  throw new NoEdit(
    ways?.obstacle ?? `the call at ${where} does not spell it out; edit that by hand`,
  );
}
