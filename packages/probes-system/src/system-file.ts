import { replaceFile } from '@niwa/files';
import { runAll } from '@niwa/kind';
import { type Attempt, type Machine, parentOf, systemCode, type Writer } from '@niwa/model';

export const ROOT_SECONDS = 60;

/** A byte to a character, so that lines which are not UTF-8 come back as they were. */
export function readSystemFile(machine: Machine, file: string): string {
  const path = machine.locate(file);
  return machine.files.follow(path) ? Buffer.from(machine.files.read(path)).toString('latin1') : '';
}

/** Whether niwa had the right to make the file. */
function created({ files }: Writer, path: string, bytes: Uint8Array, mode: number): boolean {
  try {
    files.remove(path);
    files.create(path, bytes, mode);
    return true;
  } catch (error) {
    if (systemCode(error) === 'EACCES' || systemCode(error) === 'EPERM') return false;
    throw error;
  }
}

/**
 * Replaces a file in `/etc` in one step, with its owner and mode, through sudo if niwa lacks the
 * right. `edit` gives nothing when it no longer applies. A file that changes meanwhile is left.
 */
export async function editSystemFile(
  machine: Machine,
  writer: Writer,
  file: string,
  edit: (text: string) => string | undefined,
): Promise<Attempt> {
  const problem = { message: `${file} has changed meanwhile`, remedy: 'Run niwa again.' };
  const changed: Attempt = { status: 'blocked', problem };
  const before = readSystemFile(machine, file);
  const after = edit(before);
  if (after === undefined) return changed;
  if (after === before) return { status: 'tried' };

  const path = machine.files.realPath(machine.locate(file));
  const [next, bytes] = [`${path}.niwa-new`, Buffer.from(after, 'latin1')];
  const old = machine.files.stat(path);
  const mode = old?.mode ?? 0o644;
  const asRoot = (program: string, ...args: string[]): Promise<Attempt> =>
    runAll(writer, [{ program, args, asRoot: true, seconds: ROOT_SECONDS }]);

  const unaided = created(writer, next, bytes, mode);
  if (unaided && old)
    writer.files.setTraits(next, { ...old, attributes: machine.files.attributes(path) });
  if (!unaided) {
    const staged = `${machine.paths.state}/system-file`;
    await replaceFile(writer.files, staged, bytes, 0o600);
    const owners = old ? ['-o', String(old.owner), '-g', String(old.group)] : [];
    const installed = await asRoot('install', ...owners, '-m', mode.toString(8), staged, next);
    writer.files.remove(staged);
    if (installed.status !== 'tried') return installed;
  }
  await writer.files.sync([next]);

  // sudo may have waited minutes for a password.
  if (readSystemFile(machine, file) !== before) {
    if (unaided) writer.files.remove(next);
    else await asRoot('rm', '-f', next);
    return changed;
  }
  if (unaided) writer.files.rename(next, path);
  const moved: Attempt = unaided ? { status: 'tried' } : await asRoot('mv', '-f', next, path);
  await writer.files.sync([parentOf(path)]);
  return moved;
}
