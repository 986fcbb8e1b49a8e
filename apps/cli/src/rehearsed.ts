import { formatIdentity } from '@niwa/identity';
import {
  type Claim,
  holds,
  type Identity,
  type Machine,
  mapEntries,
  observed,
  type Provider,
  replaceFile,
  sameValue,
  tag,
  untag,
  type Value,
  type Writer,
} from '@niwa/model';

/** A kind that would run programs, as a sandbox has it: what it would have made is only recorded. */
export function rehearsed(machine: Machine, real: Provider): Provider {
  const { kind, normalise, expand, occupies, describe, summarise, momentary, untracked } = real;
  const file = `${machine.sandbox}/rehearsed.json`;

  const read = (): Map<Identity, Value> => {
    const text = machine.files.stat(file)
      ? new TextDecoder().decode(machine.files.read(file))
      : '{}';
    return new Map(Object.entries(mapEntries(JSON.parse(text), untag)));
  };
  const record = (writer: Writer, claims: [string, Claim | null | undefined][]): Promise<void> => {
    const specs = read();
    for (const [key, claim] of claims) {
      if (claim) specs.set(formatIdentity(kind, key), claim.spec);
      else specs.delete(formatIdentity(kind, key));
    }
    const text = JSON.stringify(mapEntries(Object.fromEntries(specs), tag), null, 2);
    return replaceFile(writer.files, file, `${text}\n`, 0o644);
  };

  return {
    kind,
    normalise,
    expand,
    occupies,
    untracked,
    holds: (claim, state, subject) =>
      sameValue(claim.spec, state.spec) || holds(real, claim, state, subject),
    describe,
    summarise,
    async observe(subjects, looking) {
      const specs = read();
      // A command's guard can be read without running anything, and once rehearsed, it is done.
      const guards = momentary ? await real.observe(subjects, looking) : [];
      return subjects.map(({ identity, declared }, index) => {
        const spec = momentary && specs.has(identity) ? declared?.spec : specs.get(identity);
        return spec === undefined ? (guards[index] ?? { status: 'absent' }) : observed({ spec });
      });
    },
    prepare: () => 'Rehearsed',
    async apply(changes, { writer }) {
      await record(
        writer,
        changes.map(({ key, declared }) => [key, declared]),
      );
      return new Map(changes.map((change) => [change, { status: 'tried', note: 'rehearsed' }]));
    },
    async remove(changes, { writer }) {
      await record(
        writer,
        changes.map(({ key }) => [key, null]),
      );
      return undefined;
    },
    async reverse(reversals, { writer }) {
      await record(
        writer,
        reversals.map(({ key, step }) => [key, step.found]),
      );
      return undefined;
    },
  };
}
