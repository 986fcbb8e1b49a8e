import { unreadable } from '@niwa/kind/importing';
import { below } from '@niwa/model';
import { withCopies } from './copies.ts';
import { readFolder, rootsIn } from './folder.ts';
import { carriedOr, type Part, type Reading, SETUP_TYPES, type SetupType } from './reading.ts';
import { type FileType, fileTypeOf, readFile } from './single-files.ts';
import { dotbotConfigs, dotbotRepo, isDotbotConfig } from './trees/dotbot.ts';

const SAY_WHICH = `If it is one of these, say which: \`--from ${Object.keys(SETUP_TYPES).join('|')}\`.`;

const isFileType = (type: SetupType): type is FileType => /^(brewfile|script|launchd)$/.test(type);

function remedyFor(reason: string): string {
  if (reason.includes('UTF-8')) return 'Save it as UTF-8.';
  return reason.includes('limit')
    ? 'Split it up.'
    : 'Declare it by hand; the manual has each call.';
}

async function partsAt(reading: Reading, path: string, from?: SetupType): Promise<Part[]> {
  const { machine } = reading;
  const { files, paths } = machine;
  const fault = (message: string, remedy: string): Error =>
    unreadable({ file: machine.abbreviate(path) }, message, remedy);
  const stat = files.follow(path);
  if (stat?.type !== 'file' && stat?.type !== 'directory')
    throw fault(
      'there is no such file or folder',
      'Name a Brewfile, a shell script, or a folder of dotfiles.',
    );

  if (stat.type === 'file') {
    const type = from ?? (isDotbotConfig(machine, path) ? 'dotbot' : fileTypeOf(reading, path));
    if (!type) throw fault('it is not a type of file that import reads', SAY_WHICH);
    if (type === 'dotbot') {
      const repo = dotbotRepo(machine, path);
      return readFolder(reading, repo, [{ path: repo, type, configs: [path] }]);
    }
    if (!isFileType(type))
      throw fault(`it is a file, and ${SETUP_TYPES[type]} is a folder`, 'Name that folder.');
    const findings = carriedOr(
      () => readFile(reading, type, path),
      (reason) => {
        throw fault(reason, remedyFor(reason));
      },
    );
    return [{ path, type, findings }];
  }

  const holds = (folder: string): boolean =>
    below(files.realPath(path), files.realPath(folder)) !== undefined;
  if (holds(paths.home) || holds(paths.config))
    throw fault(
      'it holds your home folder or the config itself',
      'Name the folder or the repository of your dotfiles, or use `niwa add file`.',
    );
  if (from && isFileType(from))
    throw fault(`it is a folder, and ${SETUP_TYPES[from]} is a file`, 'Name that file.');
  if (from === 'dotbot' && dotbotConfigs(machine, path).length === 0)
    throw fault('it has no install.conf.yaml', "Name dotbot's config file itself.");
  const roots = from ? [{ path, type: from, isSure: true }] : rootsIn(machine, path);
  const parts = await readFolder(reading, path, roots);
  if (parts.length === 0) throw fault('niwa cannot tell what sort of setup it is', SAY_WHICH);
  return parts;
}

/** Reads whatever setup is at an absolute path. Unless `from` says what it is, that is told from what it holds. */
export async function readSetup(reading: Reading, path: string, from?: SetupType): Promise<Part[]> {
  const parts = await partsAt(reading, path, from);
  return parts.map((part) => ({ ...part, findings: withCopies(reading, part.findings) }));
}
