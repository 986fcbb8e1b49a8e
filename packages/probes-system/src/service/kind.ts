import { ensureFolder, sha256 } from '@niwa/files';
import { defineKind, inTurn, type KindDefinition, type Surroundings } from '@niwa/kind';
import {
  type Actual,
  type ApplyTools,
  type Attempt,
  actualOf,
  type Change,
  type Claim,
  effectFields,
  field,
  LIMITS,
  type Lookup,
  type Machine,
  type Observation,
  type PreparedChange,
  type Reversal,
  sameValue,
  type Tools,
  type Value,
} from '@niwa/model';
import { formatPlist, parsePlist } from '@niwa/plist';
import { agentPlist, expandHome, usablePath } from './agent-plist.ts';
import { startingNotes } from './agent-start.ts';
import { call, type Job, spec } from './call.ts';
import { Launchd } from './launchd.ts';

/** The context of an agent that was found loaded, so that undo loads it again. */
const LOADED = 'loaded';

interface Agent extends Actual<Job> {
  readonly file: Actual;
  readonly plist?: Value;
  /** It is what niwa 0.1 would have written for this declaration. */
  readonly outdated: boolean;
}

function readPlist(machine: Machine, label: string): Value | undefined {
  const path = machine.locate(Launchd.plistOf(label));
  try {
    return (machine.files.stat(path)?.size ?? 0) > LIMITS.plistBytes
      ? undefined
      : parsePlist(machine.files.read(path));
  } catch {
    // Whatever it is, it is a file that differs.
    return undefined;
  }
}

export default function service({ machine, files }: Surroundings): KindDefinition {
  const launchd = new Launchd(machine);
  const plistOf = (label: string, claim: Claim<Job> | Agent): Value | undefined =>
    'plist' in claim ? claim.plist : agentPlist(machine, label, claim);

  /** launchd refuses a plist that anyone else may write. */
  const asFile = <C extends Change<Agent>>(change: C): C & Change => {
    const content = formatPlist(agentPlist(machine, change.key, change.declared) ?? {});
    const bytes = sha256(content);
    const declared = {
      ...change.declared,
      spec: { mode: 0o644 },
      context: undefined,
      content,
      bytes,
    };
    return { ...change, key: Launchd.plistOf(change.key), declared, actual: change.actual?.file };
  };

  const observe = async (
    { key, declared }: Lookup<Job>,
    observation: Observation,
  ): Promise<Observation<Agent>> => {
    const file = actualOf(observation);
    if (!file) return 'problem' in observation ? observation : { status: 'absent' };
    const loaded = await launchd.has(key);
    const plist = file.bytes === undefined ? undefined : readPlist(machine, key);
    const outdated =
      !!declared && sameValue(plist, agentPlist(machine, key, { spec: declared.spec }));
    const context = loaded ? LOADED : undefined;
    return {
      status: 'present',
      actual: {
        spec: {},
        bytes: file.bytes ?? '',
        content:
          file.bytes === undefined ? undefined : { copyOf: machine.locate(Launchd.plistOf(key)) },
        context,
        inactive: !loaded,
        file,
        plist,
        outdated,
      },
    };
  };

  /** launchd lets go first, so that it never holds a job other than the one in the file. */
  const replace = async (
    label: string,
    tools: Tools,
    write: () => Promise<Attempt | undefined>,
    load: boolean,
  ): Promise<Attempt> => {
    const wasLoaded = await launchd.has(label);
    const stuck = wasLoaded && (await launchd.unload(tools.writer, label));
    if (stuck) return { status: 'blocked', problem: stuck };
    const written = (await write()) ?? { status: 'tried' };
    if (written.status !== 'tried') {
      // The old plist is still there, and its job must not stay stopped.
      if (wasLoaded) await launchd.load(tools.writer, label);
      return written;
    }
    const problem = load && (await launchd.load(tools.writer, label));
    return problem ? { status: 'blocked', problem } : written;
  };

  const apply = (change: PreparedChange<Agent>, tools: ApplyTools): Promise<Attempt> => {
    const [file, logs] = [asFile(change), change.declared.spec.logs];
    if (logs && !change.removal)
      ensureFolder(
        machine.files,
        tools.writer.files,
        expandHome(machine, logs).replace(/\/+$/, ''),
        0o755,
      );
    const write = async (): Promise<Attempt | undefined> =>
      (
        await (change.removal
          ? files.write.remove?.([file], tools)
          : files.write.apply([file], tools))
      )?.get(file);
    return replace(change.key, tools, write, !change.removal);
  };

  const reverse = (
    { key, step, actual, edited }: Reversal<Agent>,
    tools: Tools,
  ): Promise<Attempt> => {
    const file = { key: Launchd.plistOf(key), step, actual: actual?.file, edited };
    const wasLoaded =
      step.found === undefined
        ? effectFields(step.effect).previous !== null
        : step.found?.context === LOADED;
    return replace(
      key,
      tools,
      async () => (await files.write.reverse?.([file], tools))?.get(file),
      wasLoaded,
    );
  };

  return defineKind<Job, Agent>({
    name: 'service',
    platforms: ['darwin'],
    topic: 'Services',
    calls: [call],
    spec,
    identity: {
      occupies: (key, claim) =>
        files.identity?.occupies?.(Launchd.plistOf(key), claim) ?? { at: key },
    },
    read: {
      resolve: (declaration) => ({
        declared: { ...declaration, context: usablePath(machine) },
        notes: startingNotes(machine, declaration.spec),
      }),
      async observe(lookups, readOptions) {
        const found = await files.read.observe(
          lookups.map(({ identity, key }) => ({ identity, key: Launchd.plistOf(key) })),
          readOptions,
        );
        return Promise.all(
          lookups.map((lookup, index) => observe(lookup, found[index] ?? { status: 'absent' })),
        );
      },
      holds(claim, state, { key }) {
        const wanted = agentPlist(machine, key, claim);
        return wanted
          ? sameValue(wanted, plistOf(key, state))
          : claim.bytes === state.bytes && claim.context === state.context;
      },
      precious: ({ outdated }) => !outdated,
    },
    write: {
      batchSize: 1,
      prepare: (change, archive) => ({
        [change.removal ? 'ServiceRemoved' : 'ServiceSet']: effectFields(
          files.write.prepare?.(asFile(change), archive) ?? '',
        ),
      }),
      apply: (changes, tools) => inTurn(changes, (change) => apply(change, tools)),
      remove: (changes, tools) => inTurn(changes, (change) => apply(change, tools)),
      reverse: (reversals, tools) => inTurn(reversals, (reversal) => reverse(reversal, tools)),
      tidy: (key, step, writer) => files.write.tidy?.(Launchd.plistOf(key), step, writer),
    },
    show: {
      describe(claim, key) {
        const words = field(plistOf(key, claim), 'ProgramArguments');
        return Array.isArray(words) ? words.join(' ') : 'an agent';
      },
      summarise({ key, declared, actual }) {
        if (!actual) return undefined;
        if (sameValue(actual.plist, agentPlist(machine, key, declared)))
          return 'written, not loaded';
        return actual.outdated ? 'give it a PATH' : 'its plist differs';
      },
      sides: ({ key, declared, actual }) => ({
        actual: Buffer.from(actual?.plist === undefined ? '' : formatPlist(actual.plist)),
        declared: Buffer.from(formatPlist(agentPlist(machine, key, declared) ?? {})),
      }),
    },
    pull: {
      toSource: async ({ actual }) =>
        actual && !actual.inactive
          ? {
              obstacle: 'its plist was edited; say the same in its line',
              refusal: { verb: 'edit', value: actual.bytes },
            }
          : undefined,
    },
  });
}
