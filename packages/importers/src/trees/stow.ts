import type { Dotfile } from '@niwa/kind/importing';
import type { Machine } from '@niwa/model';
import { attemptOr } from '../reading.ts';
import { belongsAtHome, isDotfile, isOfAHome, isOfAnyRepo } from './home-names.ts';
import type { Mirror } from './mirror.ts';
import { leadsInto } from './old-links.ts';
import { ignoring, type Options, OWN_LIST, optionsOf } from './stow-lists.ts';
import { type Tree, unplaced } from './tree.ts';

const undotted = (path: string): string => path.replaceAll('/dot-', '/.');

/** A folder as stow would see it. Nothing marks a stow tree, so it is judged by what it would put where. */
class Layout {
  readonly options: Options;
  readonly #machine: Machine;
  readonly #tree: string;

  constructor(machine: Machine, tree: string) {
    this.#machine = machine;
    this.#tree = tree;
    this.options = optionsOf(machine, tree);
  }

  get folders(): string[] {
    return this.#machine.files
      .list(this.#tree)
      .filter(({ name, type }) => type === 'directory' && !/^(\.|dot-)/.test(name))
      .map(({ name }) => `${this.#tree}/${name}`);
  }

  has(name: string): boolean {
    return this.#machine.files.stat(`${this.#tree}/${name}`) !== undefined;
  }

  /** The names that it would put at the top of the target. */
  namesIn(folder: string): string[] {
    const { ignores } = ignoring(this.#machine, folder, this.options);
    return attemptOr(
      () => this.#machine.files.list(folder),
      () => [],
    )
      .map(({ name }) => name)
      .filter((name) => !isOfAnyRepo(name) && !ignores(`/${name}`));
  }

  isLinked(folder: string, name: string): boolean {
    return leadsInto(this.#machine, folder, this.options.target + undotted(`/${name}`));
  }

  isPackage(folder: string): boolean {
    const names = this.namesIn(folder);
    if (this.options.target !== '~' || names.some((name) => this.isLinked(folder, name)))
      return true;
    if (this.#machine.files.stat(`${folder}/${OWN_LIST}`)) return true;
    return names.length > 0 && names.every(belongsAtHome);
  }

  /** Whether it is stowed as `stow .`, or is itself one package. */
  get isOnePackage(): boolean {
    const names = this.namesIn(this.#tree);
    if (this.options.target === '~/.config') {
      const repeatsItself = (folder: string): boolean =>
        folder.endsWith(`/${this.namesIn(folder)}`);
      return 2 * this.folders.filter(repeatsItself).length <= this.folders.length;
    }
    if (names.some(isOfAHome)) return true;
    if (
      this.folders.some((folder) => this.namesIn(folder).some(isDotfile) && this.isPackage(folder))
    )
      return false;
    return names.some(isDotfile) && (this.has(OWN_LIST) || names.every(belongsAtHome));
  }
}

export function isStowTree(machine: Machine, tree: string): boolean {
  const layout = new Layout(machine, tree);
  if (layout.has('.stowrc') || layout.isOnePackage) return true;
  const packages = layout.folders.filter((folder) => layout.isPackage(folder));
  return 2 * packages.length >= layout.folders.length && packages.length > 0;
}

/** A folder of packages, or one package. Unless a person `isSure`, what might litter the home folder is listed. */
export function readStow(machine: Machine, tree: string, mirror: Mirror, isSure: boolean): Tree {
  const layout = new Layout(machine, tree);
  const { options } = layout;
  const doubt = (from: string, what: string): Dotfile =>
    unplaced(
      'left',
      from,
      `it may not be meant for the home folder; \`--from stow\` takes it ${what}`,
    );
  const readPackage = (root: string, isStray?: (name: string) => boolean): Dotfile[] => {
    const { ignores, odd } = ignoring(machine, root, options);
    const strays = layout.namesIn(root).filter((name) => isStray?.(name));
    const passes = (path: string): string | undefined =>
      ignores(path) || strays.includes(path.slice(1)) ? 'stow ignores it' : undefined;
    const [top, ...inside] = mirror(root, options.target, { passes, rename: undotted });
    if (top?.type !== 'directory') return top?.type === 'left' ? [top] : [];
    const isStrayed = ({ from }: Dotfile): boolean => strays.includes(from.slice(root.length + 1));
    return [...odd, ...inside.map((each) => (isStrayed(each) ? doubt(each.from, 'too') : each))];
  };

  const hasDotfiles = layout.namesIn(tree).some(isDotfile);
  const holdsPackages = layout.folders.some((folder) => layout.namesIn(folder).some(isDotfile));
  if (layout.isOnePackage || (isSure && hasDotfiles && !holdsPackages)) {
    const isMarked = isSure || layout.has(OWN_LIST) || layout.has('.stowrc');
    const isStray = (name: string): boolean =>
      !isMarked && !belongsAtHome(name) && !layout.isLinked(tree, name);
    return { dotfiles: readPackage(tree, isStray) };
  }
  return {
    dotfiles: layout.folders.flatMap((folder) =>
      isSure || layout.isPackage(folder) ? readPackage(folder) : doubt(folder, 'for a package'),
    ),
  };
}
