// A line that PAM cannot load breaks sudo, which is the only way to repair it. So just one line is ever
// written, only into the file that Apple keeps for it, and only where all is as Apple ships it.
import { linesOf, readSystemFile } from '@niwa/files';
import { type Machine, NiwaError } from '@niwa/model';

const SUDO = '/etc/pam.d/sudo';
export const SUDO_LOCAL = '/etc/pam.d/sudo_local';
const MODULES = ['/usr/lib/pam/pam_tid.so.2', '/usr/lib/pam/pam_tid.so'];
const LINE = 'auth       sufficient     pam_tid.so\n';

const namesModule = (line: string): boolean => /^[^#]*\bpam_tid\.so/.test(line);
const isOurs = (line: string): boolean =>
  /^\s*auth\s+sufficient\s+(\/usr\/lib\/pam\/)?pam_tid\.so(\.2)?\s*(#.*\s*)?$/.test(line);

function stop(message: string, remedy: string): never {
  throw new NiwaError('machine', { message, remedy });
}

/** What `sudo_local` says. Throws unless that is what decides, and a change to it is sure to be safe. */
export function isOn(machine: Machine, text: string, wanted: boolean | undefined): boolean {
  const sudo = readSystemFile(machine, SUDO) ?? '';
  if (!/^[ \t]*auth[ \t]+include[ \t]+sudo_local\s*$/m.test(sudo))
    stop(
      `${SUDO} does not include sudo_local`,
      'It does from macOS 14. niwa never edits that file.',
    );
  if (wanted === false && linesOf(sudo).some(namesModule))
    stop(`${SUDO} turns Touch ID on by itself`, 'Take that line out: niwa never edits that file.');
  if (!MODULES.some((module) => machine.files.follow(machine.locate(module))))
    stop('this Mac has no pam_tid.so, and sudo would not start with it', 'Delete this line.');
  if (machine.files.stat(machine.locate(SUDO_LOCAL))?.type === 'link')
    stop(`${SUDO_LOCAL} is a link, so something else manages it`, 'Turn Touch ID there.');
  // A backslash joins the next line to its own.
  const odd = linesOf(text).find(
    (line) => /\\\s*$/.test(line) || (namesModule(line) && !isOurs(line)),
  );
  if (odd)
    stop(
      `${SUDO_LOCAL} has a line that niwa will not edit around: ${odd.trim()}`,
      'Keep that file by hand.',
    );
  return linesOf(text).some(isOurs);
}

/** The line goes last, as pam_reattach must come above it, and never ends in a carriage return. */
export function turned(text: string, on: boolean): string {
  if (!on)
    return linesOf(text)
      .filter((line) => !isOurs(line))
      .join('');
  if (linesOf(text).some(isOurs)) return text;
  return text + (text === '' || text.endsWith('\n') ? '' : '\n') + LINE;
}
