import { ensureFolder } from '@niwa/files';
import { defineKind, inTurn, type KindDefinition, type Surroundings } from '@niwa/kind';
import {
  type ApplyTools,
  type Attempt,
  type Claim,
  effectFields,
  type Observation,
  type PreparedChange,
  type Reversal,
  sameValue,
  type Tools,
} from '@niwa/model';
import { call, type Job, spec } from './call.ts';
import { describeJob, textOf } from './describe.ts';
import { type Installed, JobFiles } from './job-files.ts';
import { type Definition, expanded, usablePath } from './manager.ts';
import { managerOf } from './managers.ts';
import { startingNotes } from './starting.ts';
import { toSource } from './to-source.ts';

/** The context of a job that was found loaded, so that undo loads it again. */
const LOADED = 'loaded';

interface Service extends Installed {
  /** It is what niwa 0.1 would have written for this declaration. */
  readonly outdated: boolean;
  /** Why it does not run, although it is loaded. */
  readonly failure?: string;
}

export default function service({ machine, files }: Surroundings): KindDefinition {
  const manager = managerOf(machine);
  const jobFiles = new JobFiles(machine, manager, files);
  const definitionOf = (label: string, claim: Claim<Job> | Service): Definition | undefined =>
    'definition' in claim ? claim.definition : manager.definition(label, claim);

  /** The manager lets go first, so that it never holds a job other than the one in the files. */
  const replace = async (
    label: string,
    { writer }: Tools,
    write: () => Promise<Attempt>,
    load: boolean,
  ): Promise<Attempt> => {
    const [before] = await manager.statuses([label]);
    const stuck = await manager.unload(writer, label);
    if (stuck) return { status: 'blocked', problem: stuck };
    const written = await write();
    await manager.refresh?.(writer);
    if (written.status !== 'tried') {
      // The old files are still there, and their job must not stay stopped.
      if (before?.loaded) await manager.load(writer, label);
      return written;
    }
    const problem = load && (await manager.load(writer, label));
    return problem ? { status: 'blocked', problem } : written;
  };

  const apply = async (change: PreparedChange<Service>, tools: ApplyTools): Promise<Attempt> => {
    const { logs } = expanded(machine, change.declared);
    if (logs && !change.removal) ensureFolder(machine.files, tools.writer.files, logs, 0o755);
    const { key, actual, removal } = change;
    const attempt = await replace(key, tools, () => jobFiles.apply(change, tools), !removal);
    if (attempt.status !== 'tried' || !actual?.failure) return attempt;
    // It only blocks, as a later step may bring back what the job lacks.
    const message = (await manager.statuses([key]))[0]?.failure;
    const remedy = 'Run its program by hand to see why, then run niwa again.';
    return message ? { status: 'blocked', problem: { message, remedy } } : attempt;
  };

  const reverse = (reversal: Reversal<Service>, tools: Tools): Promise<Attempt> => {
    const { found, effect } = reversal.step;
    const wasLoaded =
      found === undefined ? effectFields(effect).previous !== null : found?.context === LOADED;
    return replace(reversal.key, tools, () => jobFiles.reverse(reversal, tools), wasLoaded);
  };

  return defineKind<Job, Service>({
    name: 'service',
    topic: 'Services',
    calls: [call],
    imports: () => import('./imports.ts'),
    spec,
    identity: {
      occupies: (key, claim) =>
        files.identity?.occupies?.(manager.targets(key)[0] ?? key, claim) ?? { at: key },
    },
    read: {
      resolve(declaration) {
        const declared = { ...declaration, context: usablePath(machine) };
        // What the manager cannot be told is refused here, before anything is compared.
        manager.definition(declared.key, declared);
        return { declared, notes: startingNotes(machine, manager, declared.spec) };
      },
      async observe(lookups, readOptions) {
        const message = manager.lacking;
        if (message) return lookups.map(() => ({ status: 'skipped', problem: { message } }));
        const found = await Promise.all(lookups.map((each) => jobFiles.observe(each, readOptions)));
        const labels = lookups.flatMap(({ key }, at) =>
          found[at]?.status === 'present' ? key : [],
        );
        const statuses = await manager.statuses(labels);
        return lookups.map(({ key, declared, acknowledged }, at): Observation<Service> => {
          const observation = found[at] ?? { status: 'absent' };
          if (observation.status !== 'present') return observation;
          const { actual } = observation;
          const status = statuses[labels.indexOf(key)];
          // The apply that writes a job may bring its program only in a later step.
          const isApplied = declared && sameValue(declared.spec, acknowledged?.spec);
          const failure = isApplied ? status?.failure : undefined;
          const inactive = !status?.loaded || failure !== undefined;
          const former = declared && manager.definition(key, { spec: declared.spec });
          const outdated = sameValue(actual.definition, former);
          const context = status?.loaded ? LOADED : undefined;
          return { status: 'present', actual: { ...actual, context, inactive, outdated, failure } };
        });
      },
      holds(claim, state, { key }) {
        const wanted = manager.definition(key, claim);
        return wanted
          ? sameValue(wanted, definitionOf(key, state))
          : claim.bytes === state.bytes && claim.context === state.context;
      },
      precious: ({ outdated }) => !outdated,
    },
    write: {
      batchSize: 1,
      prepare: (change, archive) => ({
        [change.removal ? 'ServiceRemoved' : 'ServiceSet']: jobFiles.prepare(change, archive),
      }),
      apply: (changes, tools) => inTurn(changes, (change) => apply(change, tools)),
      remove: (changes, tools) => inTurn(changes, (change) => apply(change, tools)),
      reverse: (reversals, tools) => inTurn(reversals, (reversal) => reverse(reversal, tools)),
      tidy: (key, step, writer) => jobFiles.tidy(key, step, writer),
    },
    show: {
      describe(claim: Claim<Job> | Service, key) {
        const definition = definitionOf(key, claim);
        if (!definition) return 'an agent';
        if (!('definition' in claim)) return describeJob(manager, key, definition, claim.context);
        const words = describeJob(manager, key, definition, usablePath(machine));
        return claim.inactive ? `${words}, not ${claim.failure ? 'running' : 'loaded'}` : words;
      },
      summarise({ key, declared, actual }) {
        if (!actual) return expanded(machine, declared).program?.join(' ');
        if (sameValue(actual.definition, manager.definition(key, declared)))
          return actual.failure ?? 'written, not loaded';
        return actual.outdated ? 'give it a PATH' : `its ${manager.noun} differs`;
      },
      sides: ({ key, declared, actual }) => ({
        actual: textOf(manager, actual?.definition),
        declared: textOf(manager, manager.definition(key, declared)),
      }),
    },
    pull: {
      toSource: async ({ key, actual, declared }) =>
        actual && !sameValue(actual.definition, declared && manager.definition(key, declared))
          ? toSource(machine, manager, key, actual, declared)
          : undefined,
    },
  });
}
