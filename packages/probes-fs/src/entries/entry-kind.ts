import {
  type Blueprint,
  missingFolders,
  Placer,
  stagedForRoot,
  usualFolderMode,
} from '@niwa/files';
import { recordedIn, traitsOf } from '@niwa/files/displaced';
import {
  type Attempts,
  actualOf,
  type Change,
  type Effect,
  effectName,
  type Kind,
  type Lookup,
  type Machine,
  type Observation,
  observed,
  type PreparedChange,
  parentOf,
  type Vault,
  type Writer,
} from '@niwa/model';
import { keepBases } from './bases.ts';
import { describeShape, inlineContent, sides, summarise } from './describe.ts';
import {
  type Entry,
  PRIVATE,
  resolvePath,
  SELF,
  type Shape,
  satisfies,
  shapeOf,
  type Vacancy,
  withExecutable,
} from './entry.ts';
import { hasUnstatedMode, keepModeBaseline } from './mode-baseline.ts';
import { ModeChanges } from './mode-changes.ts';
import { unlessPlaceholder } from './placeholders.ts';
import { isPrivileged, placeEach } from './placing.ts';
import {
  archiveEntry,
  fullFolderError,
  isFullFolder,
  MODE_SET,
  putBack,
  removeCreated,
} from './put-back.ts';
import { knownSecrets, markSecret, unmarkSecret } from './secret-marks.ts';
import { bearsSecret, type Spec, spec } from './spec.ts';
import { respell, Spellings } from './spelling.ts';
import { destinationOf, type EntryKind, landsInRepo, placeOf, survey } from './survey.ts';
import { toSource } from './to-source.ts';

const EFFECTS = { file: 'FileWritten', link: 'LinkMade', directory: 'DirectoryMade' } as const;
const FILES_IN_A_BATCH = 512;

function fileMode(wanted: Shape & { type: 'file' }, found?: Entry, earlier?: Shape): number {
  if (wanted.mode !== undefined) return wanted.mode;
  const mode = found?.stat.type === 'file' ? found.stat.mode : 0o644;
  const bitIsOurs = wanted.executable || (earlier?.type === 'file' && earlier.executable);
  return bitIsOurs ? withExecutable(mode, wanted.executable) : mode;
}

function isSecret({ declared, actual }: Change<Entry>): boolean {
  return bearsSecret(declared) || actual?.secret === true;
}

function blueprintOf(machine: Machine, change: PreparedChange<Entry>): Blueprint | undefined {
  const { key, declared, actual, acknowledged } = change;
  const wanted = shapeOf(machine, declared);
  if (wanted.type === 'link') return { ...wanted, to: wanted.to.replace(/^\.\/(?=[^/])/, '') };
  if (wanted.type === 'directory') {
    return { ...wanted, mode: wanted.mode ?? usualFolderMode(machine, machine.locate(key)) };
  }
  if (wanted.type === 'other' || wanted.type === 'nothing') return undefined;
  const source = declared.spec.source;
  return {
    type: 'file',
    content:
      declared.content ??
      (source ? { copyOf: resolvePath(machine, source) } : inlineContent(declared)),
    digest: wanted.digest,
    traits: actual?.stat.type === 'file' ? traitsOf(recordedIn(change.effect)) : undefined,
    // A private file of root's could not be read back.
    mode:
      isSecret(change) && !declared.spec.privileged
        ? (wanted.mode ?? withExecutable(PRIVATE, wanted.executable))
        : fileMode(wanted, actual, acknowledged && shapeOf(machine, acknowledged)),
  };
}

function notingMode(
  machine: Machine,
  { key, declared }: Lookup<Spec>,
  observation: Observation<Entry | Vacancy>,
): Observation<Entry | Vacancy> {
  const actual = actualOf(observation);
  if (!declared || !actual?.stat || actual.secret) return observation;
  const unstated = hasUnstatedMode(machine, key, declared, actual.stat);
  return unstated ? observed({ ...actual, unstated }) : observation;
}

/**
 * The three kinds differ only in what they declare, so all else is shared. A vacancy is always in
 * sync, so only an undo ever has one to replace. Without a vault, no template is shown or pulled.
 */
export function entryKind(
  machine: Machine,
  kind: EntryKind,
  vault?: Vault,
): Kind<Spec, Entry | Vacancy> {
  // Each survey reads the journal anew, so its acknowledgements stand for it.
  const modesBySurvey = new WeakMap<object, ModeChanges>();
  const place = (
    changes: readonly PreparedChange<Entry>[],
    writer: Writer,
  ): Promise<Attempts<Change<Entry>>> =>
    placeEach(
      machine,
      writer,
      changes,
      ({ declared }) => isPrivileged(machine, declared),
      (change) => ({
        path: machine.locate(change.key),
        blueprint: change.removal ? undefined : blueprintOf(machine, change),
        seen: change.actual?.stat,
        folder: recordedIn(change.effect),
      }),
    );

  return {
    name: kind,
    spec,
    identity: {
      normalise: (key) => (/^[~/]/.test(key) ? machine.abbreviate(key) : key),
      occupies(key, claim) {
        const at = `path:${placeOf(machine, key)}`;
        const inode = (): number | undefined => machine.files.stat(machine.locate(key))?.inode;
        if (kind === 'directory') return { at, inode };
        const leadsElsewhere = kind === 'link' && !claim?.spec.to?.startsWith(SELF);
        return { at, inode, contents: leadsElsewhere ? 'replaced' : 'owned' };
      },
    },
    read: {
      resolve: unlessPlaceholder,
      async observe(lookups, readOptions) {
        const isSecretAt = knownSecrets(machine, readOptions);
        const spellings = new Spellings(machine);
        return lookups.map((lookup) =>
          notingMode(
            machine,
            lookup,
            survey(machine, kind, lookup, readOptions, isSecretAt, spellings),
          ),
        );
      },
      holds: (claim, state, { acknowledged }) =>
        claim.spec.spelling === state.spec.spelling &&
        satisfies(
          shapeOf(machine, state),
          shapeOf(machine, claim),
          acknowledged && shapeOf(machine, acknowledged),
        ),
      bearsSecret,
      leadsTo: kind === 'link' ? (key) => destinationOf(machine, key) : undefined,
      precious: ({ stat, inherited }: Entry) =>
        !inherited && !(kind === 'directory' && stat?.type === 'directory'),
    },
    write: {
      // A link or a directory may be the parent of the next target, so each lands before the next.
      batchSize: kind === 'file' ? FILES_IN_A_BATCH : 1,
      rehearses: true,
      mayPromptFor: (claim) => isPrivileged(machine, claim),
      removable: (key, entry) => !landsInRepo(machine, key) && !isFullFolder(machine, key, entry),
      prepare(change: Change<Entry>, archive): Effect {
        const { key, actual } = change;
        if (kind === 'directory' && actual?.stat.type === 'directory' && !change.removal) {
          return { [MODE_SET]: { previous: null, previous_mode: actual.stat.mode } };
        }
        if (!actual?.inherited && isFullFolder(machine, key, actual)) throw fullFolderError(key);
        const created = missingFolders(machine.files, parentOf(machine.locate(key))).map(
          machine.abbreviate,
        );
        return {
          [change.removal || change.declared.spec.absent ? 'EntryRemoved' : EFFECTS[kind]]: {
            ...archiveEntry(machine, change, archive, isSecret(change)),
            created: created.length > 0 ? created : undefined,
          },
        };
      },
      async apply(changes: readonly PreparedChange<Entry>[], { writer }) {
        const [first] = changes;
        if (first && effectName(first.effect) === MODE_SET) {
          const wanted = blueprintOf(machine, first);
          if (wanted?.type === 'directory')
            writer.files.setMode(machine.locate(first.key), wanted.mode);
          return undefined;
        }
        const attempts = await place(changes, writer);
        for (const [{ key, actual }, { status }] of attempts ?? []) {
          if (actual?.spec.spelling && status === 'tried')
            await respell(machine, writer.files, actual.spec.spelling, key);
          if (actual?.secret && status === 'tried') unmarkSecret(machine, writer.files, key);
        }
        return attempts;
      },
      remove: (changes: readonly PreparedChange<Entry>[], { writer }) => place(changes, writer),
      reverse: (reversals, tools) => putBack(machine, kind, reversals, tools),
      async forget(key, acknowledged, { files }) {
        if (bearsSecret(acknowledged) && machine.files.stat(machine.locate(key)))
          await markSecret(machine, files, key);
      },
      tidy(key, { effect, made, before }, writer) {
        const { files } = writer;
        if (isPrivileged(machine, made ?? before)) files.remove(stagedForRoot(machine));
        new Placer(machine, writer).clear({
          path: machine.locate(key),
          folder: recordedIn(effect),
        });
        removeCreated(machine, files, effect);
      },
    },
    show: {
      describe: (claim) => describeShape(machine, shapeOf(machine, claim)),
      summarise: (change: Change<Entry>) => summarise(machine, change),
      sides: (change: Change<Entry>) => sides(machine, vault, change),
    },
    pull: {
      async toSource({ actual, ...lookup }, acknowledged) {
        const modes = modesBySurvey.get(acknowledged) ?? new ModeChanges(machine, kind);
        modesBySurvey.set(acknowledged, modes);
        return actual?.stat && toSource(machine, { ...lookup, actual }, modes, vault);
      },
      async remember(memory, writer) {
        if (kind === 'file') keepBases(machine, memory, writer);
        if (kind !== 'link') await keepModeBaseline(machine, kind, memory, writer);
      },
    },
  };
}
