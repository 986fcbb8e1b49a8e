import { replaceFile } from '@niwa/files';
import { formatIdentity } from '@niwa/identity';
import {
  type Claim,
  holds,
  type Identity,
  type Kind,
  type Machine,
  mapEntries,
  observed,
  sameValue,
  tag,
  untag,
  type Value,
  type Writer,
} from '@niwa/model';

/** A kind that would run programs, as a sandbox has it: what it would have made is only recorded. */
export function rehearsed(machine: Machine, real: Kind): Kind {
  const { name, momentary } = real;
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
      if (claim) specs.set(formatIdentity(name, key), claim.spec);
      else specs.delete(formatIdentity(name, key));
    }
    const text = JSON.stringify(mapEntries(Object.fromEntries(specs), tag), null, 2);
    return replaceFile(writer.files, file, `${text}\n`, 0o644);
  };

  return {
    ...real,
    // Whether it is done is on the record, like any other state.
    momentary: false,
    dialog: undefined,
    // These would read the real machine.
    pull: undefined,
    upgrade: undefined,
    read: {
      resolve: real.read.resolve,
      holds: (claim, state, lookup) =>
        sameValue(claim.spec, state.spec) || holds(real, claim, state, lookup),
      async observe(lookups, readOptions) {
        const specs = read();
        // A command's guard can be read without running anything, and once rehearsed, it is done.
        const guards = momentary ? await real.read.observe(lookups, readOptions) : [];
        return lookups.map(({ identity, declared }, index) => {
          const spec = momentary && specs.has(identity) ? declared?.spec : specs.get(identity);
          return spec === undefined ? (guards[index] ?? { status: 'absent' }) : observed({ spec });
        });
      },
    },
    write: {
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
    },
  };
}
