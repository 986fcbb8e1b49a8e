// One file that is compressed with no tar around it, as many programs are published.
import { type Machine, NiwaError, type Writer } from '@niwa/model';
import { mustRun } from './run.ts';
import { headOf, isProgram, refuseWebPage } from './sniff.ts';

const FORMATS = [
  { magic: '\x1f\x8b', ending: 'gz', program: 'gzip' },
  { magic: '\xfd7zXZ', ending: 'xz', program: 'xz' },
  { magic: 'BZh', ending: 'bz2', program: 'bzip2' },
];

/** A tar that is empty, or that `tar` could not list, must not pass for a plain file. */
const TAR = /^(\0*$|.{257}ustar)/s;

/**
 * Decompresses it into a new folder, and returns the file, which can be run if it is a program.
 * Nothing, if it is not one compressed file.
 */
export async function decompress(
  machine: Machine,
  writer: Writer,
  download: string,
  folder: string,
  name: string,
): Promise<string | undefined> {
  const head = headOf(machine, download);
  const format = FORMATS.find(({ magic }) => head.startsWith(magic));
  if (!format) return undefined;
  // macOS has no xz, but its gzip reads that format too.
  const program =
    machine.platform === 'darwin' && !machine.findProgram(format.program) ? 'gzip' : format.program;
  const file = `${folder}/file`;
  writer.files.makeDirectory(folder, 0o755);
  writer.files.create(`${file}.${format.ending}`, { copyOf: download }, 0o644);
  await mustRun(writer, `unpack ${name}`, program, '-d', `${file}.${format.ending}`);
  if (TAR.test(headOf(machine, file)))
    throw new NiwaError('machine', { message: `${name} is empty, or is a damaged tar` });
  refuseWebPage(machine, file, name);
  writer.files.setMode(file, isProgram(machine, file) ? 0o755 : 0o644);
  return file;
}
