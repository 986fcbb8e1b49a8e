import { isDeepStrictEqual } from 'node:util';
import { parseIdentity } from '@niwa/identity';
import { settingKind } from '@niwa/kind';
import {
  type Actual,
  type Kind,
  type Lookup,
  type Observation,
  observed,
  problemOf,
  type Reading,
  type ReadOptions,
} from '@niwa/model';
import { readSpecs } from './reading.ts';
import { NOTHING, valueIn } from './specs.ts';
import type { BatchProvider, Provider } from './types.ts';

type Observe = Reading<string, Actual<string>>['observe'];
type Seen = Observation<Actual<string>>;

/**
 * A plan comes to ask for every acknowledged key, as declared or as an orphan. So its first read
 * takes them all in, and it reads no key twice.
 */
function readingAhead(kind: string, observe: Observe): Observe {
  const plans = new WeakMap<ReadOptions, Map<string, Seen | undefined>>();
  return async (lookups, options) => {
    if (options.fresh) return observe(lookups, options);
    const known = plans.get(options);
    const seen = known ?? new Map<string, Seen | undefined>();
    plans.set(options, seen);

    const wanted = new Set(lookups.map(({ identity }) => identity));
    for (const identity of known ? [] : options.acknowledged.keys()) wanted.add(identity);
    const unread = [...wanted]
      .map((identity) => ({ identity, ...parseIdentity(identity) }))
      .filter((each) => each.kind === kind && !seen.has(each.identity));
    const answers = await observe(unread, options).catch((error) =>
      unread.map((): Seen => ({ status: 'unknown', problem: problemOf(error) })),
    );
    for (const [index, { identity }] of unread.entries()) seen.set(identity, answers[index]);
    return lookups.flatMap(({ identity }) => seen.get(identity) ?? []);
  };
}

/** To the engine, a declared absence is a thing like any other, which is there when nothing is. */
function withAbsence({ declared, acknowledged }: Lookup<string>, seen: Seen): Seen {
  if (declared?.spec === NOTHING && seen.status === 'absent') return observed({ spec: NOTHING });
  // What has appeared since an absence was last declared is no orphan: no apply made it.
  const lapsed = !declared && acknowledged?.spec === NOTHING;
  return lapsed ? { status: 'absent' } : seen;
}

export function kindOf(provider: Provider<unknown> | BatchProvider<unknown>): Kind<string> {
  const base = settingKind<string>({
    name: provider.kind,
    spec: {
      safeParse: (data) =>
        typeof data === 'string' ? { success: true, data } : { success: false },
    },
    read: (keys) => readSpecs(provider, keys),
    write: async (key, spec = NOTHING) => void (await provider.write(key, valueIn({ spec }))),
    same(a, b) {
      if (a === NOTHING || b === NOTHING) return a === b;
      const [first, second] = [JSON.parse(a), JSON.parse(b)];
      return provider.same?.(first, second) ?? isDeepStrictEqual(first, second);
    },
    precious: provider.precious,
    removable: true,
  });
  const observe = readingAhead(provider.kind, base.read.observe);
  return {
    ...base,
    read: {
      ...base.read,
      async observe(lookups, options) {
        const seen = await observe(lookups, options);
        return lookups.flatMap((lookup, at) => (seen[at] ? withAbsence(lookup, seen[at]) : []));
      },
    },
  };
}
