// Steps of niwa 0.3 and before have no checksum, so they are held to the shapes that those releases
// wrote. These lists are history: a new effect or field does not belong in them.
import { effectFields, effectName, isDict, type Step } from '@niwa/model';

const words = (text: string): string[] => text.trim().split(/\s+/);

const STEP_FIELDS = words('identity effect made found before left needs superseded');

/** The effects that hold what was at a path. */
const DISPLACING = words(`
  BinaryInstalled BinaryRemoved DirectoryMade EntryRemoved FileWritten LinkMade ModeSet
  ServiceRemoved ServiceSet`);

const WITH_PREVIOUS = [...DISPLACING, ...words('DefaultsSet ToolRemoved ToolSet')];

const EFFECTS = [
  ...WITH_PREVIOUS,
  ...words(`
    BrewServiceStarted BrewServiceStopped Changed CloneMoved CloneRemoved Cloned CustomApplied
    CustomSet DocumentEdited Forgotten HostsEdited Irreversible KeyEdited NamesSet PackageAdopted
    PackageInstalled PackageRemoved PackageRepaired PackageReplaced PackageUntouched Rehearsed
    ShellSet TapAdded TapRemoved TapTrusted Unpacked UnpackedRemoved Upgraded`),
];

const EFFECT_FIELDS = words(`
  ComputerName HostName LocalHostName branch created file from kept keys left listed name needs path
  previous previous_attributes previous_folder previous_link previous_mode previous_owner swaps
  tables timer version versions what written`);

const hasOnly = (record: object, names: readonly string[]): boolean =>
  Object.keys(record).every((name) => names.includes(name));

/** Whether the record of what was at a path says so in full, for each entry of a folder too. */
function isWholeEntry(entry: unknown): boolean {
  if (!isDict(entry) || !hasOnly(entry, EFFECT_FIELDS) || entry.previous === undefined)
    return false;
  const { previous, previous_link, previous_folder, previous_owner, timer } = entry;
  const saysWhat = previous ?? previous_link ?? previous_folder;
  if (previous_owner !== undefined && saysWhat === undefined) return false;
  const inside = [...Object.values(previous_folder ?? {}), ...(timer === undefined ? [] : [timer])];
  return inside.every(isWholeEntry);
}

/** Whether a step is one that a release without checksums could have written. */
export function isAsReleased(step: Step): boolean {
  const { effect, made, found, before } = step;
  const [name, fields] = [effectName(effect), effectFields(effect)];
  if (!hasOnly(step, STEP_FIELDS) || !EFFECTS.includes(name) || !hasOnly(fields, EFFECT_FIELDS))
    return false;
  if (name === 'Forgotten') return before !== undefined;

  // niwa 0.1 wrote none of these three, and every later release all of them.
  const claims = [made, found, before].filter((claim) => claim !== undefined).length;
  if (claims === 0 && name === 'BinaryInstalled') return fields.path !== undefined;
  if (claims !== 0 && claims !== 3) return false;
  if (name === 'FileWritten' && found?.bytes !== undefined && !fields.previous) return false;
  if (DISPLACING.includes(name)) return isWholeEntry(fields);
  return !WITH_PREVIOUS.includes(name) || fields.previous !== undefined;
}
