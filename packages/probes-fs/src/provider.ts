import { formatIdentity } from '@niwa/identity';
import {
  type Archive,
  type Attempt,
  type Change,
  type Effect,
  effectName,
  type FileWriter,
  foldName,
  type Machine,
  missingFolders,
  NiwaError,
  type Provider,
  parentOf,
  type Reversal,
  textField,
} from '@niwa/model';
import { describeShape, inlineContent, sides, summarise } from './describe.ts';
import { type Displaced, displace, recordedIn, restoration } from './displaced.ts';
import { type Entry, resolvePath, SELF, type Shape, satisfies, shapeOf } from './entry.ts';
import { type Blueprint, type Placement, Placer, usualFolderMode } from './placement.ts';
import { type Kind, landsInRepo, realTarget, survey } from './survey.ts';

const EFFECTS = { file: 'FileWritten', link: 'LinkMade', directory: 'DirectoryMade' } as const;
/** A directory that is only given another mode. */
const MODE_SET = 'ModeSet';
const FILES_IN_A_BATCH = 512;

function fileMode(wanted: Shape & { type: 'file' }, found?: Entry, earlier?: Shape): number {
  if (wanted.mode !== undefined) return wanted.mode;
  const mode = found?.stat.type === 'file' ? found.stat.mode : 0o644;
  // Whoever may read it may run it.
  if (wanted.executable) return mode | 0o100 | ((mode & 0o044) >> 2);
  return earlier?.type === 'file' && earlier.executable ? mode & ~0o111 : mode;
}

function blueprintOf(machine: Machine, change: Change<Entry>): Blueprint | undefined {
  const { key, declared, actual, acknowledged } = change;
  const wanted = shapeOf(machine, declared);
  if (wanted.type === 'link') return wanted;
  if (wanted.type === 'directory') {
    return { ...wanted, mode: wanted.mode ?? usualFolderMode(machine, machine.locate(key)) };
  }
  if (wanted.type === 'other') return undefined;
  const source = textField(declared.spec, 'source');
  return {
    type: 'file',
    content: source ? { copyOf: resolvePath(machine, source) } : inlineContent(declared),
    digest: wanted.digest,
    mode: fileMode(wanted, actual, acknowledged && shapeOf(machine, acknowledged)),
  };
}

function isFullFolder(machine: Machine, key: string, entry: Entry | undefined): boolean {
  return entry?.stat.type === 'directory' && machine.files.list(machine.locate(key)).length > 0;
}

function fullFolderError(key: string): NiwaError {
  return new NiwaError('machine', {
    message: `${key} is a directory with things in it, and niwa never removes one`,
    remedy: 'Move it out of the way yourself, or choose another target.',
  });
}

/** Archives what is at a target, making sure that it is what was observed. */
function archiveEntry(
  machine: Machine,
  { identity, key, actual }: Pick<Change<Entry>, 'identity' | 'key' | 'actual'>,
  archive: Archive,
  ours: boolean,
): Displaced {
  const displaced = displace(machine, machine.locate(key), (file) =>
    archive.keep(identity, { copyOf: file }, ours),
  );
  if ((displaced.previous ?? undefined) === actual?.bytes) return displaced;
  throw new NiwaError('machine', {
    message: `${key} changed while niwa was at work, and was left as it is`,
    remedy: 'Run niwa again.',
  });
}

/** Innermost first, and only while they are empty. */
function removeCreated(machine: Machine, files: FileWriter, effect: Effect): void {
  for (const folder of (recordedIn(effect).created ?? []).toReversed()) {
    if (!files.removeDirectory(machine.locate(folder))) return;
  }
}

/** The three kinds differ only in what they declare, so one provider serves each of them. */
export function entryProvider(machine: Machine, kind: Kind): Provider<Entry> {
  return {
    kind,
    // A link or a directory may be the parent of the next target, so each lands before the next.
    batchSize: kind === 'file' ? FILES_IN_A_BATCH : 1,
    rehearses: true,

    normalise: (key) => (/^[~/]/.test(key) ? machine.abbreviate(key) : key),
    occupies(key, claim) {
      const at = `path:${foldName(realTarget(machine, key))}`;
      if (kind === 'directory') return { at };
      const leadsElsewhere = kind === 'link' && !textField(claim.spec, 'to')?.startsWith(SELF);
      return { at, contents: leadsElsewhere ? 'replaced' : 'owned' };
    },

    observe: async (subjects, looking) =>
      subjects.map((subject) => survey(machine, kind, subject, looking)),
    holds: (claim, state, { acknowledged }) =>
      satisfies(
        shapeOf(machine, state),
        shapeOf(machine, claim),
        acknowledged && shapeOf(machine, acknowledged),
      ),
    precious: ({ stat, inherited }) =>
      !inherited && !(kind === 'directory' && stat.type === 'directory'),
    removable: (key, entry) => !landsInRepo(machine, key) && !isFullFolder(machine, key, entry),

    describe: (claim) => describeShape(machine, shapeOf(machine, claim)),
    summarise: (change) => summarise(machine, change),
    sides: (change) => sides(machine, change),

    prepare(change, archive): Effect {
      const { key, actual, acknowledged } = change;
      if (kind === 'directory' && actual?.stat.type === 'directory') {
        return { [MODE_SET]: { previous: null, previous_mode: actual.stat.mode } };
      }
      if (!actual?.inherited && isFullFolder(machine, key, actual)) throw fullFolderError(key);
      const ours = actual?.bytes !== undefined && actual.bytes === acknowledged?.bytes;
      const created = missingFolders(machine.files, parentOf(machine.locate(key))).map(
        machine.abbreviate,
      );
      return {
        [EFFECTS[kind]]: {
          ...archiveEntry(machine, change, archive, ours),
          created: created.length > 0 ? created : undefined,
        },
      };
    },

    async apply(changes, { writer }) {
      const [first] = changes;
      if (first && effectName(first.effect) === MODE_SET) {
        const wanted = blueprintOf(machine, first);
        if (wanted?.type === 'directory')
          writer.files.setMode(machine.locate(first.key), wanted.mode);
        return undefined;
      }
      return new Placer(machine, writer.files).placeAll(changes, (change) => ({
        path: machine.locate(change.key),
        blueprint: blueprintOf(machine, change),
        seen: change.actual?.stat,
        folder: recordedIn(change.effect),
      }));
    },

    async reverse(reversals, { writer, archive }) {
      const [first] = reversals;
      const directly =
        first && kind === 'directory' && reverseDirectory(machine, first, writer.files);
      if (directly) return new Map([[first, directly]]);

      const placements = new Map<Reversal<Entry>, Placement | Error>();
      for (const reversal of reversals) {
        try {
          placements.set(reversal, placementBack(machine, kind, reversal, archive));
        } catch (error) {
          if (!(error instanceof Error)) throw error;
          placements.set(reversal, error);
          break;
        }
      }
      await archive.flush();
      const attempts = await new Placer(machine, writer.files).placeAll(reversals, (reversal) => {
        const placement = placements.get(reversal);
        if (!placement || placement instanceof Error) throw placement;
        return placement;
      });
      for (const [{ step }, { status }] of attempts) {
        if (status === 'tried') removeCreated(machine, writer.files, step.effect);
      }
      return attempts;
    },

    tidy(key, { effect }, { files }) {
      new Placer(machine, files).clear(machine.locate(key), recordedIn(effect));
      removeCreated(machine, files, effect);
    },
  };
}

/** The cases in which undoing a directory takes nothing away. */
function reverseDirectory(
  machine: Machine,
  { key, step, actual }: Reversal<Entry>,
  files: FileWriter,
): Attempt | undefined {
  const { previous_mode: mode, previous, previous_link: link } = recordedIn(step.effect);
  if (effectName(step.effect) === MODE_SET) {
    if (actual?.stat.type !== 'directory' || mode === undefined) {
      return { status: 'needless', note: 'the directory is gone' };
    }
    files.setMode(machine.locate(key), mode);
    return { status: 'tried' };
  }
  const replacedNothing = previous === null && link === undefined;
  return replacedNothing && isFullFolder(machine, key, actual)
    ? { status: 'needless', note: 'it has things in it now' }
    : undefined;
}

function placementBack(
  machine: Machine,
  kind: Kind,
  { key, step, actual, edited }: Reversal<Entry>,
  archive: Archive,
): Placement {
  if (isFullFolder(machine, key, actual)) throw fullFolderError(key);
  if (landsInRepo(machine, key)) {
    throw new NiwaError('machine', {
      message: `${key} now lies inside the config repo, and niwa never writes there`,
      remedy: 'Remove the link that leads there.',
    });
  }
  const identity = formatIdentity(kind, key);
  if (edited && actual?.context !== undefined) archive.keep(identity, actual.context, false);
  return {
    path: machine.locate(key),
    blueprint: restoration(recordedIn(step.effect), archive, step.identity),
    seen: actual?.stat,
    folder: archiveEntry(machine, { identity, key, actual }, archive, !edited),
  };
}
