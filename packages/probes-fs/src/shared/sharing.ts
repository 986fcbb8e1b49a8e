// What holds for a part of any file that niwa shares with others.
import { below, foldName, type Machine, NiwaError, type Place, type Problem } from '@niwa/model';
import { landsInRepo, placeOf } from '../entries/survey.ts';
import type { Address } from './address.ts';

/** A part is edited behind any link, so unlike a whole file's, its target is followed too. */
export function leadsIntoRepo(machine: Machine, file: string): boolean {
  return landsInRepo(machine, `${file}/part`);
}

/** The place of the file that has the parts. */
export function wholeOf(machine: Machine, file: string): string {
  try {
    if (!leadsIntoRepo(machine, file))
      return foldName(machine.files.realPath(machine.locate(file)));
  } catch {
    // A path that cannot be followed is for the plan to report.
  }
  return placeOf(machine, file);
}

/** A part lies below its file, so that to own both is a conflict. */
export function placer(machine: Machine): (address: Address) => Place {
  const wholes = new Map<string, string>();
  return ({ file, path }) => {
    const whole = wholes.get(file) ?? `path:${wholeOf(machine, file)}`;
    wholes.set(file, whole);
    const names = path.map((name) => name.replaceAll('%', '%25').replaceAll('/', '%2F'));
    return { at: [whole, ...names].join('/'), whole, contents: 'parts' };
  };
}

export function refuseOwnFiles(machine: Machine, file: string): void {
  const { files, paths, locate } = machine;
  if (leadsIntoRepo(machine, file)) {
    throw new NiwaError('machine', {
      message: `${file} lies inside the config repo, and niwa never writes there`,
      remedy: 'Put a file in place of the link that leads there, or edit it in the repo.',
    });
  }
  if (below(files.realPath(paths.state), files.realPath(locate(file))) !== undefined)
    throw new NiwaError('machine', { message: `${file} is one of niwa's own records` });
}

/** Why a text cannot be taken apart. It never quotes the text, which may hold a credential. */
export class Malformed extends Error {
  readonly line: number;

  constructor(message: string, line: number) {
    super(message);
    this.line = line;
  }

  in(file: string): NiwaError {
    const problem: Problem = {
      message: `line ${this.line} of ${file}: ${this.message}`,
      remedy: 'Mend that by hand. Until then niwa leaves the file as it is.',
    };
    return new NiwaError('machine', problem);
  }
}

export function refuseUtf16(text: string, file: string): void {
  if (!/^(\xff\xfe|\xfe\xff)/.test(text)) return;
  throw new NiwaError('machine', {
    message: `${file} is saved as UTF-16`,
    remedy: 'Save it as UTF-8.',
  });
}
