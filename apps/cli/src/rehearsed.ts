import { formatIdentity } from '@niwa/identity';
import {
  type Claim,
  type Identity,
  type Machine,
  mapEntries,
  observed,
  type Provider,
  replaceFile,
  tag,
  untag,
  type Value,
  type Writer,
} from '@niwa/model';

/** A kind that would run programs, as a sandbox has it: what it would have made is only recorded. */
export function rehearsed(machine: Machine, real: Provider): Provider {
  const { kind, normalise, expand, holds, describe, summarise } = real;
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
    holds,
    describe,
    summarise,
    async observe(subjects) {
      const specs = read();
      return subjects.map(({ identity }) => {
        const spec = specs.get(identity);
        return observed(spec === undefined ? undefined : { spec });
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
