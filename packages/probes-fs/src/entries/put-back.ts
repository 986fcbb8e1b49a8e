import { type Placement, removeFoldersAsRoot } from '@niwa/files';
import { type Displaced, displace, recordedIn, restoration } from '@niwa/files/displaced';
import { runAll } from '@niwa/kind';
import {
  type Archive,
  type Attempt,
  type Attempts,
  type Change,
  type Effect,
  effectName,
  type FileWriter,
  type Machine,
  NiwaError,
  parentOf,
  type Reversal,
  type Tools,
} from '@niwa/model';
import type { Entry, Vacancy } from './entry.ts';
import { isFolderAsMade, keepingAttributes } from './gained-traits.ts';
import { isPrivileged, placeEach } from './placing.ts';
import { markSecret } from './secret-marks.ts';
import { bearsSecret } from './spec.ts';
import { respell } from './spelling.ts';
import { type EntryKind, landsInRepo } from './survey.ts';

// The way back: archiving what a step displaces, and putting it in its place again.

/** The effect of only giving a directory another mode. */
export const MODE_SET = 'ModeSet';

type Undoing = Reversal<Entry | Vacancy>;

export function isFullFolder(
  machine: Machine,
  key: string,
  entry: Entry | Vacancy | undefined,
): boolean {
  return entry?.stat?.type === 'directory' && machine.files.list(machine.locate(key)).length > 0;
}

export function fullFolderError(key: string): NiwaError {
  return new NiwaError('machine', {
    message: `${key} is a directory with things in it, and niwa never removes one`,
    remedy: 'Move it out of the way yourself, or choose another target.',
  });
}

/** Records what is at a target, making sure that it is what was observed. The engine has archived a file, but not a folder's files. */
export function archiveEntry(
  machine: Machine,
  {
    identity,
    key,
    actual,
    archived,
  }: Pick<Change<Entry | Vacancy>, 'identity' | 'key' | 'actual' | 'archived'>,
  archive: Archive,
  secret: boolean,
): Displaced {
  const displaced = displace(machine, machine.locate(key), (file) =>
    archived !== undefined && archived === actual?.bytes
      ? archived
      : archive.keep(identity, { copyOf: file }, { secret }),
  );
  if ((displaced.previous ?? undefined) === actual?.bytes) return displaced;
  throw new NiwaError('machine', {
    message: `${key} changed while niwa was at work, and was left as it is`,
    remedy: 'Run niwa again.',
  });
}

/** The folders that a step made, innermost first, up to one that a person has changed since. */
function createdBy(machine: Machine, effect: Effect): string[] {
  const folders = (recordedIn(effect).created ?? []).map(machine.locate).reverse();
  const changed = folders.findIndex((folder) => !isFolderAsMade(machine, folder));
  return changed < 0 ? folders : folders.slice(0, changed);
}

/** Innermost first, and only while they are empty. Returns those that are gone. */
export function removeCreated(machine: Machine, files: FileWriter, effect: Effect): string[] {
  const folders = createdBy(machine, effect);
  const kept = folders.findIndex((folder) => !files.removeDirectory(folder));
  return kept < 0 ? folders : folders.slice(0, kept);
}

/** The cases in which undoing a directory takes nothing away. */
function reverseDirectory(
  machine: Machine,
  { key, step, actual }: Undoing,
  { writer: { files }, force }: Tools,
): Attempt | undefined {
  const { previous_mode: mode } = recordedIn(step.effect);
  if (effectName(step.effect) === MODE_SET) {
    if (actual?.stat?.type !== 'directory' || mode === undefined) {
      return { status: 'needless', note: 'the directory is gone' };
    }
    files.setMode(machine.locate(key), mode);
    return { status: 'tried' };
  }
  if (step.found !== null) return undefined;
  if (isFullFolder(machine, key, actual))
    return { status: 'needless', note: 'it has things in it now' };
  return force || isFolderAsMade(machine, machine.locate(key), step.made?.spec.mode)
    ? undefined
    : { status: 'needless', note: 'it has been given another mode or a tag' };
}

async function placementBack(
  machine: Machine,
  { key, step, actual, archived }: Undoing,
  tools: Tools,
): Promise<Placement> {
  if (isFullFolder(machine, key, actual)) throw fullFolderError(key);
  if (landsInRepo(machine, key)) {
    throw new NiwaError('machine', {
      message: `${key} now lies inside the config repo, and niwa never writes there`,
      remedy: 'Remove the link that leads there.',
    });
  }
  const [{ identity }, { archive }] = [step, tools];
  const blueprint = await restoration(recordedIn(step.effect), archive, identity);
  return {
    path: machine.locate(key),
    blueprint:
      actual?.stat?.type === 'file'
        ? keepingAttributes(machine, { identity, key }, blueprint, tools)
        : blueprint,
    seen: actual?.stat,
    folder: archiveEntry(
      machine,
      { identity, key, actual, archived },
      archive,
      actual?.secret || bearsSecret(step.made),
    ),
  };
}

export async function putBack(
  machine: Machine,
  kind: EntryKind,
  reversals: readonly Undoing[],
  tools: Tools,
): Promise<Attempts<Undoing>> {
  const { writer, archive, force, scan } = tools;
  const [first] = reversals;
  const directly = first && kind === 'directory' && reverseDirectory(machine, first, tools);
  if (directly) return new Map([[first, directly]]);

  const lost = new Map<Undoing, Attempt>();
  const placements = new Map<Undoing, Placement | Error>();
  for (const reversal of reversals) {
    try {
      placements.set(reversal, await placementBack(machine, reversal, tools));
    } catch (error) {
      if (!(error instanceof Error)) throw error;
      const isLost = error instanceof NiwaError && error.code === 'journal';
      if (isLost && force) {
        lost.set(reversal, { status: 'needless', note: error.message });
        continue;
      }
      placements.set(reversal, error);
      break;
    }
  }
  await archive.flush();
  for (const [{ key, step }, placement] of placements) {
    const file = 'blueprint' in placement ? placement.blueprint : undefined;
    const unsealed = file?.type === 'file' && file.content instanceof Uint8Array && file.content;
    // A copy that was sealed for what the gate sees in it needs no mark, which would outlast that text.
    const isSecretByPlace = unsealed && (bearsSecret(step.made) || !scan?.holds(unsealed));
    if (isSecretByPlace && !bearsSecret(step.before)) await markSecret(machine, writer.files, key);
  }
  const asRoot = ({ step }: Undoing): boolean => isPrivileged(machine, step.made ?? step.before);
  const attempts = await placeEach(
    machine,
    writer,
    reversals.filter((each) => !lost.has(each)),
    asRoot,
    (reversal) => {
      const placement = placements.get(reversal);
      if (!placement || placement instanceof Error) throw placement;
      return placement;
    },
  );
  const undone = [...attempts].flatMap(([each, { status }]) => (status === 'tried' ? each : []));
  const removed: string[] = [];
  for (const each of undone) {
    const { effect, found } = each.step;
    const [spelling, former] = [each.actual?.spec.spelling, found?.spec.spelling];
    if (found && spelling !== former)
      await respell(machine, writer.files, spelling ?? each.key, former ?? each.key);
    removed.push(
      ...(asRoot(each)
        ? await removeFoldersAsRoot(machine, createdBy(machine, effect), (command) =>
            runAll(writer, [command]),
          )
        : removeCreated(machine, writer.files, effect)),
    );
  }
  await writer.files.sync(removed.map(parentOf).filter((folder) => machine.files.stat(folder)));
  return new Map([...attempts, ...lost]);
}
