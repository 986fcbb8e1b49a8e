import { isUtf8 } from 'node:buffer';
import { type Finding, type Importer, type Shelf, unreadable } from '@niwa/kind/importing';
import { below, LIMITS, type Machine, megabytes } from '@niwa/model';
import { readBrewfile } from './brewfile/brewfile.ts';
import { readScript } from './script/script.ts';
import { isChezmoiTree, readChezmoi } from './trees/chezmoi.ts';
import { holdsPackages, readStow } from './trees/stow.ts';

const BREWFILE_ENTRY = /^[ \t]*(tap|brew|cask|mas|vscode)[ \t(]+["']/m;

/** Reads whatever setup is at an absolute path, and tells which kind it is from what it holds. */
export function readSetup(
  machine: Machine,
  path: string,
  shelf: Shelf,
  importers: readonly Importer[],
): Finding[] {
  const { files, paths } = machine;
  const file = machine.abbreviate(path);
  const fault = (message: string, remedy: string): Error => unreadable({ file }, message, remedy);
  const stat = files.follow(path);

  if (stat?.type === 'directory') {
    const holds = (folder: string): boolean =>
      below(files.realPath(path), files.realPath(folder)) !== undefined;
    if (holds(paths.home) || holds(paths.config)) {
      throw fault(
        'it holds your home folder or the config itself',
        'Name a chezmoi or stow tree, or use `niwa add file`.',
      );
    }
    const read = isChezmoiTree(machine, path, holdsPackages(machine, path))
      ? readChezmoi
      : readStow;
    const tree = read(machine, path);
    return importers.flatMap((each) => each.dotfiles?.(machine, tree, shelf) ?? []);
  }

  if (stat?.type !== 'file')
    throw fault(
      'there is no such file or folder',
      'Name a Brewfile, a shell script, or a chezmoi or stow tree.',
    );
  if (stat.size > LIMITS.scriptFileBytes) {
    throw fault(
      `it is larger than ${megabytes(LIMITS.scriptFileBytes)}, which is the limit`,
      'Split it up.',
    );
  }
  const bytes = files.read(path);
  if (bytes.includes(0) || !isUtf8(bytes)) throw fault('it is not UTF-8 text', 'Save it as UTF-8.');
  const text = new TextDecoder().decode(bytes).replace(/\r\n?/g, '\n');
  const isBrewfile = /brewfile[^/]*$/i.test(path) || BREWFILE_ENTRY.test(text);
  return isBrewfile && !text.startsWith('#!/')
    ? readBrewfile(file, text, importers)
    : readScript(file, text, importers, { machine, path });
}
