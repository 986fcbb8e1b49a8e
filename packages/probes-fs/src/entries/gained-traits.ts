// What a file or a folder may gain after an apply, which no line claims and an undo must not lose.
import { type Blueprint, usualFolderMode } from '@niwa/files';
import { type Archive, type Machine, NiwaError } from '@niwa/model';

/** The extended attributes that systems add by themselves. Finder's tags and comments are a person's. */
const AUTOMATIC =
  /^(security\.|system\.|com\.apple\.(?!ResourceFork$|metadata:(_kMDItemUserTags|kMDItemFinderComment)$))/;

function personalAttributes({ files }: Machine, path: string): [name: string, value: string][] {
  return Object.entries(files.attributes(path) ?? {}).filter(([name]) => !AUTOMATIC.test(name));
}

/** Whether a folder that niwa made still has the mode that it was given, and no tag. */
export function isFolderAsMade(
  machine: Machine,
  path: string,
  mode: number = usualFolderMode(machine, path),
): boolean {
  const stat = machine.files.stat(path);
  if (stat?.type !== 'directory') return true;
  return stat.mode === mode && personalAttributes(machine, path).length === 0;
}

/**
 * What an undo puts in place of the file at a target. A file inherits that one's attributes. Anything
 * else cannot, so it takes force, and the attributes go to the archive.
 */
export function keepingAttributes(
  machine: Machine,
  { identity, key }: { readonly identity: string; readonly key: string },
  blueprint: Blueprint | undefined,
  { archive, force }: { readonly archive: Archive; readonly force?: boolean },
): Blueprint | undefined {
  const personal = personalAttributes(machine, machine.locate(key));
  if (personal.length === 0) return blueprint;
  const gained = Object.fromEntries(personal);
  if (blueprint?.type === 'file') {
    const { traits } = blueprint;
    return {
      ...blueprint,
      traits: traits && { ...traits, attributes: { ...traits.attributes, ...gained } },
    };
  }
  if (!force) {
    throw new NiwaError('machine', {
      message: `${key} has gained extended attributes since that apply: ${Object.keys(gained).join(', ')}`,
      remedy: 'To take it away anyway, run `niwa undo --force`. They are archived first.',
    });
  }
  archive.keep(identity, JSON.stringify({ attributes: gained }));
  return blueprint;
}
