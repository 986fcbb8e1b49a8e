// Tells what a downloaded file is by its first bytes, as its address may say anything.
import { type Machine, NiwaError } from '@niwa/model';

/** No page that stands in for a download is larger, so larger files are not read. */
const MOST_PAGE_BYTES = 8 * 1024 * 1024;
const PAGE = /^(\xef\xbb\xbf)?\s*(<\?xml[^>]*>\s*)?<(!doctype html|html)[\s>]/i;
/** A script, ELF, a 64-bit Mach-O and a universal one. */
const PROGRAM = /^(#!|\x7fELF|\xcf\xfa\xed\xfe|\xca\xfe\xba[\xbe\xbf])/;

/** A file's first kilobyte, a byte to a character. */
export function headOf({ files }: Machine, file: string): string {
  return Buffer.from(files.readPart(file, 0, 1024)).toString('latin1');
}

export function isProgram(machine: Machine, file: string): boolean {
  return PROGRAM.test(headOf(machine, file));
}

/** A sign-in or an error page often comes with the status 200. `name` is what a person knows the download by. */
export function refuseWebPage(machine: Machine, file: string, name: string): void {
  const size = machine.files.stat(file)?.size ?? 0;
  if (size > MOST_PAGE_BYTES || !PAGE.test(headOf(machine, file))) return;
  throw new NiwaError('machine', {
    message: `${name} gave a web page, and not the file`,
    remedy: 'Open the address in a browser. It may want a login, or be the page about the file.',
  });
}
