import {
  type Attempt,
  type Machine,
  replaceFile,
  runAll,
  systemCode,
  type Writer,
} from '@niwa/model';

export const ROOT_SECONDS = 60;

/** A byte to a character, so that lines which are not UTF-8 come back as they were. */
export function readSystemFile(machine: Machine, file: string): string {
  const path = machine.locate(file);
  return machine.files.follow(path) ? Buffer.from(machine.files.read(path)).toString('latin1') : '';
}

/** Replaces a file in `/etc` in one step, through sudo if niwa lacks the right. */
export async function writeSystemFile(
  machine: Machine,
  writer: Writer,
  file: string,
  text: string,
): Promise<Attempt> {
  const path = machine.files.realPath(machine.locate(file));
  const [bytes, mode] = [Buffer.from(text, 'latin1'), machine.files.stat(path)?.mode ?? 0o644];
  try {
    await replaceFile(writer.files, path, bytes, mode);
    return { status: 'tried' };
  } catch (error) {
    if (systemCode(error) !== 'EACCES' && systemCode(error) !== 'EPERM') throw error;
  }
  const staged = `${machine.paths.state}/system-file`;
  await replaceFile(writer.files, staged, bytes, 0o600);
  const asRoot = { asRoot: true, seconds: ROOT_SECONDS };
  return runAll(writer, [
    { ...asRoot, program: 'install', args: ['-m', mode.toString(8), staged, `${path}.niwa-new`] },
    { ...asRoot, program: 'mv', args: ['-f', `${path}.niwa-new`, path] },
  ]).finally(() => writer.files.remove(staged));
}
