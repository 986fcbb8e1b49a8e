import type { Member, SetKind } from '@niwa/kind';
import { actualOf, type Claim, type Rewrite } from '@niwa/model';
import { isSameVersion, type Spec } from './spec.ts';

export interface Versioned<S extends Spec> extends Member<S> {
  /** What it is, when it is not the registry's package of that name. */
  readonly foreign?: string;
  /** Why it cannot run, when it is `inactive`. */
  readonly flaw?: string;
}

function holds({ spec: wanted }: Claim<Spec>, { spec: { version } }: Claim<Spec>): boolean {
  return !wanted.version || (!!version && isSameVersion(wanted.version, version));
}

/** Lets a set's lines ask for a version. Another one is then drift, which pull writes into the line. */
export function withVersions<S extends Spec, M extends Versioned<S>>(
  set: SetKind<S, M>,
  call: string,
): SetKind<S, M> {
  const rewriteOf = (name: string, version: string): Rewrite => ({
    forms: [{ call, args: [], fields: { name, version } }],
    declares: new Map([[name, { spec: { version } }]]),
  });
  const { add } = set;

  return {
    ...set,
    read: {
      holds,
      precious: ({ foreign }) => foreign !== undefined,
      // Where no line has asked for a version, it is no part of the state, and undo takes any.
      async observe(lookups, options) {
        return (await set.read.observe(lookups, options)).map((observation, index) => {
          const [actual, lookup] = [actualOf(observation), lookups[index]];
          const asked = lookup?.declared?.spec.version ?? lookup?.acknowledged?.spec.version;
          if (!asked || !actual?.version) return observation;
          const spec = { ...actual.spec, version: actual.version };
          return { status: 'present', actual: { ...actual, spec } };
        });
      },
    },
    show: {
      describe: ({ spec, version = spec.version, foreign }: Versioned<S>) =>
        (spec.version ? [`version ${version}`, foreign] : ['installed', version, foreign])
          .filter(Boolean)
          .join(', '),
      summarise({ declared: { spec }, actual }) {
        if (!actual) return `install ${spec.version ?? ''}`.trim();
        if (!holds({ spec }, actual)) return `${actual.version} → ${spec.version}`;
        return actual.flaw ? `repair it, as ${actual.flaw}` : `install ${actual.version} again`;
      },
    },
    pull: {
      ...set.pull,
      async toSource(found, acknowledged) {
        const { key, declared, actual } = found;
        if (!declared || !actual?.version) return set.pull.toSource(found, acknowledged);
        // It only needs repair, which is nothing for a line to say.
        if (holds(declared, actual)) return undefined;
        const refusal = { verb: 'edit', value: actual.version };
        return actual.foreign
          ? { obstacle: `it is ${actual.foreign}, which no line can say`, refusal }
          : { rewrite: rewriteOf(key, actual.version), refusal };
      },
    },
    add: add && {
      word: add.word,
      rewrite(text) {
        const [, typed = text, version = 'latest'] = /^(.+?)(?:@|==)(.+)$/.exec(text) ?? [];
        const name = set.identity?.normalise?.(typed) ?? typed;
        if (version !== 'latest') return rewriteOf(name, version);
        return {
          forms: [{ call, args: [], item: name }],
          declares: new Map([[name, { spec: {} }]]),
        };
      },
    },
  };
}
