import { type Diagnostic, type Identity, NiwaError } from '@niwa/model';
import { formatIdentity, type Kinds, parseIdentity } from './identity.ts';

const MOST_LISTED = 8;

/** Each identity that a target could be: as typed, or as a key or short form of any kind. */
function readings(target: string, kinds: Kinds): Identity[] {
  const asKeys = kinds.all.map(({ name, identity }) =>
    kinds.normalise(formatIdentity(name, identity?.expand?.(target) ?? target)),
  );
  return [kinds.normalise(target), ...asKeys];
}

/** A path as identities have it: the shell has spelled out the `~` that a person typed. */
export function asTyped(target: string, kinds: Kinds): string {
  if (!target.startsWith('/')) return target;
  const keys = readings(target, kinds).map((reading) => parseIdentity(reading).key);
  return keys.find((key) => key.startsWith('~/')) ?? target;
}

/** Whether a target names exactly this identity. */
export function namedBy(target: string, kinds: Kinds): (identity: Identity) => boolean {
  const candidates = readings(target, kinds);
  return (identity) => candidates.includes(identity);
}

function startingWith(
  target: string,
  kinds: Kinds,
  marks: readonly string[],
): (identity: Identity) => boolean {
  const starts = readings(target, kinds).flatMap((reading) => marks.map((mark) => reading + mark));
  return (identity) => starts.some((start) => identity.startsWith(start));
}

/** Whether a target names the file that an identity is a part of. */
export function partOf(target: string, kinds: Kinds): (identity: Identity) => boolean {
  return startingWith(target, kinds, /^(\w+:)?[~/]/.test(target) ? [':'] : []);
}

/** Whether a target names an identity, or the folder or the file that it lies in. */
export function coveredBy(target: string, kinds: Kinds): (identity: Identity) => boolean {
  const tests = [namedBy(target, kinds), partOf(target, kinds), startingWith(target, kinds, ['/'])];
  return (identity) => tests.some((test) => test(identity));
}

/** Those that a target names exactly. If there are none, the parts of files that have it as their whole name. */
export function calledBy(target: string, among: readonly Identity[], kinds: Kinds): Identity[] {
  const exact = among.filter(namedBy(target, kinds));
  if (exact.length > 0) return exact;
  const name = target.toLowerCase();
  return among.filter(
    (identity) => /^[^:]+:~?\/.*:([^:/]+)$/.exec(identity)?.[1]?.toLowerCase() === name,
  );
}

type Complaint = { readonly message: string; readonly remedy: string };

function listed(identities: readonly Identity[]): string | undefined {
  const more =
    identities.length > MOST_LISTED ? [`and ${identities.length - MOST_LISTED} more`] : [];
  return [...identities.slice(0, MOST_LISTED), ...more].join('\n') || undefined;
}

function containing(target: string, all: readonly Identity[], kinds: Kinds): Identity[] {
  const typed = asTyped(target, kinds);
  return all.filter((identity) => identity.includes(target) || identity.includes(typed));
}

function only(
  target: string,
  hits: readonly Identity[],
  kinds: Kinds,
  nothing: Diagnostic,
): Identity {
  const [first] = hits;
  if (first !== undefined && hits.length === 1) return first;
  const several = {
    message: `"${target}" could mean ${hits.length} resources`,
    output: listed(hits),
    remedy: 'Name one of them in full.',
  };
  const { message, ...rest } = first === undefined ? nothing : several;
  const reworded = message.replace(target, () => asTyped(target, kinds));
  throw new NiwaError('usage', { ...rest, message: reworded });
}

/** For a verb that changes things: a near name is only suggested. */
export function pickExactly(
  target: string,
  among: Iterable<Identity>,
  kinds: Kinds,
  nothing: Complaint,
): Identity {
  const all = [...new Set(among)];
  const near = listed(containing(target, all, kinds));
  const remedy = near ? 'If you mean one of these, name it in full.' : nothing.remedy;
  return only(target, calledBy(target, all, kinds), kinds, { ...nothing, output: near, remedy });
}

/** For a verb that only looks: an exact name, or else a fragment of just one. */
export function pickTarget(
  target: string,
  among: Iterable<Identity>,
  kinds: Kinds,
  nothing: Complaint,
): Identity {
  const all = [...new Set(among)];
  const exact = all.filter(namedBy(target, kinds));
  return only(target, exact.length > 0 ? exact : containing(target, all, kinds), kinds, nothing);
}
