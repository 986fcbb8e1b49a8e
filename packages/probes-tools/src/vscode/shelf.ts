// An editor's own record of its extensions. A wrapper or a remote window may use another folder, so
// this only spares a question, or adds to the editor's answer.
import type { Machine } from '@niwa/model';
import * as z from 'zod';
import { readReceipt } from '../programs/receipts.ts';
import { EDITORS, type EditorName } from './editors.ts';

const ids = z.array(z.string().toLowerCase()).catch([]);
const manifest = z.object({
  extensionPack: ids,
  extensionDependencies: ids,
  main: z.string().optional().catch(undefined),
});
const record = z.array(
  z.object({
    identifier: z.object({ id: z.string().toLowerCase() }),
    version: z.string(),
    relativeLocation: z.string(),
    metadata: z.object({ source: z.string().optional() }).optional(),
  }),
);

export interface Shelved {
  readonly version: string;
  readonly folder: string;
  /** It came from a .vsix, so its id may get other code or none. */
  readonly fromFile: boolean;
}

function quietly<T>(machine: Machine, file: string, shape: z.ZodType<T>): T | undefined {
  try {
    return readReceipt(machine, file, shape);
  } catch {
    return undefined;
  }
}

export const usualFolder = (machine: Machine, editor: EditorName): string =>
  `${EDITORS[editor].folder(machine)}/extensions`;

/** The extensions in a folder, by id. Empty, when its record is missing or damaged. */
export function shelfIn(machine: Machine, root: string): Map<string, Shelved> {
  const entries = quietly(machine, `${root}/extensions.json`, record);
  const shelf = new Map<string, Shelved>();
  for (const { identifier, version, relativeLocation, metadata } of entries ?? []) {
    const folder = `${root}/${relativeLocation}`;
    shelf.set(identifier.id, { version, folder, fromFile: metadata?.source === 'vsix' });
  }
  return shelf;
}

/** An editor goes on listing an extension whose files have been deleted. */
export function hasLostFiles(machine: Machine, shelved: Shelved | undefined): boolean {
  if (!shelved) return false;
  const own = quietly(machine, `${shelved.folder}/package.json`, manifest);
  if (!own) return !machine.files.follow(`${shelved.folder}/package.json`);
  const main = `${shelved.folder}/${own.main ?? ''}`;
  return !['', '.js', '.cjs', '.mjs'].some((ending) => machine.files.follow(main + ending));
}

/** Those that come with another. Where a pack's member depends on the pack, the pack is what was asked for. */
export function broughtAlong(machine: Machine, shelf: ReadonlyMap<string, Shelved>): string[] {
  const manifests = new Map(
    Array.from(shelf, ([id, { folder }]) => [
      id,
      quietly(machine, `${folder}/package.json`, manifest),
    ]),
  );
  const pull = (from: string, to: string): number => {
    const { extensionPack = [], extensionDependencies = [] } = manifests.get(from) ?? {};
    return extensionPack.includes(to) ? 2 : Number(extensionDependencies.includes(to));
  };
  const all = [...shelf.keys()];
  return all.filter((id) => all.some((other) => pull(other, id) > pull(id, other)));
}

/** These, the members of those that are packs, and theirs. */
export function membersOf(
  machine: Machine,
  shelf: ReadonlyMap<string, Shelved>,
  packs: readonly string[],
): string[] {
  const all = new Set(packs);
  for (const id of all) {
    const folder = shelf.get(id)?.folder;
    const own = folder ? quietly(machine, `${folder}/package.json`, manifest) : undefined;
    for (const member of own?.extensionPack ?? []) all.add(member);
  }
  return [...all];
}
