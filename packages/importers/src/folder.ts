import type { Dotfile } from '@niwa/kind/importing';
import type { Machine } from '@niwa/model';
import { isCopiedBy } from './copies.ts';
import { placedParts, readLoose } from './loose.ts';
import type { Part, Reading, SetupType } from './reading.ts';
import { isChezmoiTree, readChezmoi } from './trees/chezmoi/chezmoi.ts';
import { dotbotConfigs, readDotbot } from './trees/dotbot.ts';
import { mirrorIn } from './trees/mirror.ts';
import { oldLinks } from './trees/old-links.ts';
import { isStowTree, readStow } from './trees/stow.ts';
import { submodulesAround } from './trees/submodules.ts';
import type { Tree } from './trees/tree.ts';
import { bareRepository, isYadmCheckout, readYadm } from './trees/yadm.ts';

export type TreeType = Extract<SetupType, 'chezmoi' | 'stow' | 'dotbot' | 'yadm'>;

/** A tree, and what it is taken for. */
export interface Root {
  readonly path: string;
  readonly type: TreeType;
  /** A person has said what it is. */
  readonly isSure?: boolean;
  /** Those of dotbot's, when a person has named one. */
  readonly configs?: readonly string[];
}

function treeTypeOf(machine: Machine, path: string): TreeType | undefined {
  if (bareRepository(machine, path)) return 'yadm';
  if (isChezmoiTree(machine, path)) return 'chezmoi';
  if (dotbotConfigs(machine, path).length > 0) return 'dotbot';
  if (isYadmCheckout(machine, path)) return 'yadm';
  return isStowTree(machine, path) ? 'stow' : undefined;
}

/** The folder itself, or else those in it that are named as trees are. */
export function rootsIn(machine: Machine, folder: string): Root[] {
  const rootAt = (path: string): Root[] => {
    const type = treeTypeOf(machine, path);
    return type ? [{ path, type }] : [];
  };
  const own = rootAt(folder);
  if (own.length > 0) return own;
  return machine.files
    .list(folder)
    .filter(
      ({ name, type }) =>
        type === 'directory' && /^(home|dot(file)?s|stow|packages|chezmoi|dotbot)$/.test(name),
    )
    .flatMap(({ name }) => rootAt(`${folder}/${name}`));
}

function warningOf(
  machine: Machine,
  { path, type }: Root,
  dotfiles: readonly Dotfile[],
): string | undefined {
  const [first, ...others] = type === 'yadm' ? [] : oldLinks(machine, path, dotfiles);
  if (first === undefined) return undefined;
  const what =
    others.length > 0 ? `${first} and ${others.length} more are links` : `${first} is a link`;
  const cure = type === 'stow' ? 'Run `stow -D` on each package' : 'Delete such links';
  return `${what} into ${machine.abbreviate(path)}. ${cure} before you apply, or niwa will write into that tree through a linked folder, and stop at a linked file.`;
}

/** A file that a script has read in its turn, under the script's conditions, is not read again by itself. */
function outermost({ abbreviate }: Machine, parts: readonly Part[]): Part[] {
  const carries = (part: Part, { path }: Part): boolean =>
    part.path !== path && part.findings.some(({ file, form }) => form && file === abbreviate(path));
  return parts.filter(
    (part) => !parts.some((other) => carries(other, part) && !carries(part, other)),
  );
}

/** A folder's trees, and whatever sets a machine up beside them. Nothing, when it has neither. */
export async function readFolder(
  reading: Reading,
  folder: string,
  roots: readonly Root[],
): Promise<Part[]> {
  const { machine, shelf } = reading;
  const submodules = await submodulesAround(machine, folder);
  const mirror = mirrorIn(machine, folder, submodules);
  const read = async ({ path, type, isSure = false, configs }: Root): Promise<Tree> => {
    if (type === 'yadm') return { ...(await readYadm(reading, path, isSure)), read: [path] };
    if (type === 'chezmoi') return readChezmoi(reading, path, submodules, mirror);
    if (type === 'stow') return readStow(machine, path, mirror, isSure);
    return readDotbot(reading, path, mirror, configs);
  };
  const trees = await Promise.all(roots.map(read));
  const whole: Tree = {
    dotfiles: trees.flatMap((tree) => tree.dotfiles),
    parts: trees.flatMap((tree) => tree.parts ?? []),
    read: trees.flatMap((tree) => tree.read ?? []),
  };
  const loose = roots.some(({ configs }) => configs)
    ? { parts: [], dotfiles: [] }
    : readLoose(reading, folder, submodules, roots.length > 0 ? whole : undefined);
  const texts = outermost(machine, [
    ...(whole.parts ?? []),
    ...placedParts(reading, whole),
    ...loose.parts,
  ]);

  const takenUp = new Set([
    ...loose.parts.map(({ path }) => path),
    ...loose.dotfiles.map(({ from }) => from),
  ]);
  const isTakenUp = ({ type, from, line }: Dotfile): boolean =>
    /needless|left/.test(type) && !line && takenUp.has(from);
  const findingsOf = (dotfiles: readonly Dotfile[]): Part['findings'] =>
    reading.importers().flatMap((each) => each.dotfiles?.(machine, dotfiles, shelf) ?? []);
  const parts = roots.map((root, at): Part => {
    const dotfiles = (trees[at]?.dotfiles ?? []).filter((each) => !isTakenUp(each));
    return {
      path: root.path,
      type: root.type,
      findings: [...findingsOf(dotfiles), ...(trees[at]?.findings ?? [])],
      warning: warningOf(machine, root, dotfiles),
    };
  });
  const [first, ...others] = [...parts, ...texts];
  const isCopied = isCopiedBy(
    machine,
    [...parts, ...texts].flatMap(({ findings }) => findings),
  );
  const rest = loose.dotfiles.filter(({ from }) => !isCopied(from));
  return first ? [{ ...first, findings: [...first.findings, ...findingsOf(rest)] }, ...others] : [];
}
