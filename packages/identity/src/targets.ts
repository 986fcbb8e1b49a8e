import { type Identity, NiwaError } from '@niwa/model';
import { formatIdentity, type Kinds } from './identity.ts';

const MOST_LISTED = 8;

/** Each identity that a target could be: as typed, or as a key or short form of any kind. */
function readings(target: string, kinds: Kinds): Identity[] {
  const asKeys = kinds.all.map(({ kind, expand }) =>
    kinds.normalise(formatIdentity(kind, expand?.(target) ?? target)),
  );
  return [kinds.normalise(target), ...asKeys];
}

/** Whether a target names an identity, or the folder that it lies in. */
export function coveredBy(target: string, kinds: Kinds): (identity: Identity) => boolean {
  const candidates = readings(target, kinds);
  return (identity) =>
    candidates.some((reading) => identity === reading || identity.startsWith(`${reading}/`));
}

/** The one identity that a person means: an exact name, or else a fragment of only one. */
export function pickTarget(
  target: string,
  among: Iterable<Identity>,
  kinds: Kinds,
  nothing: { message: string; remedy: string },
): Identity {
  const all = [...new Set(among)];
  const candidates = readings(target, kinds);
  const exact = all.filter((identity) => candidates.includes(identity));
  const hits = exact.length > 0 ? exact : all.filter((identity) => identity.includes(target));
  const [first] = hits;
  if (first === undefined) throw new NiwaError('usage', nothing);
  if (hits.length === 1) return first;

  const more = hits.length > MOST_LISTED ? [`and ${hits.length - MOST_LISTED} more`] : [];
  throw new NiwaError('usage', {
    message: `"${target}" could mean ${hits.length} resources`,
    output: [...hits.slice(0, MOST_LISTED), ...more].join('\n'),
    remedy: 'Name one of them in full.',
  });
}
