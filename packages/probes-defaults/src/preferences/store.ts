import { ensureFolder, replaceFile } from '@niwa/files';
import { NO_RIGHTS } from '@niwa/kind';
import {
  type Completion,
  type Dict,
  isDict,
  lastLines,
  type Machine,
  NiwaError,
  parentOf,
  systemCode,
  type Value,
  type Writer,
} from '@niwa/model';
import { checkPlistSize, formatPlist, PlistError, parsePlist } from '@niwa/plist';
import { isPerHost, MACHINE_WIDE, nameOf, plistOf } from './domain.ts';

/** cfprefsd answers at once, unless macOS is waiting for a person to allow the access. */
const DEFAULTS_SECONDS = 60;
/** Larger values go through standard input: Linux allows 128 KB for one argument. */
const MOST_ARGUMENT_BYTES = 100_000;

/** The preferences as they are right now. Both methods throw when they cannot do it. */
export interface Store {
  read(domain: string): Promise<Dict>;
  /** With no value, removes the key. */
  write(writer: Writer, domain: string, name: string, value: Value | undefined): Promise<void>;
}

function accessRemedy(domain: string): string {
  return domain.startsWith(MACHINE_WIDE)
    ? 'This domain belongs to the whole machine, and needs an administrator.'
    : 'Give your terminal Full Disk Access (System Settings, Privacy & Security), then try again.';
}

function asDict(value: Value): Dict {
  if (isDict(value)) return value;
  throw new PlistError('it does not hold a dictionary');
}

export function unreadable(domain: string, source: string, error: unknown): unknown {
  if (error instanceof PlistError) {
    return new NiwaError('machine', {
      message: `${source} cannot be read: ${error.message}`,
      remedy: 'Restore it from a backup, or move it aside to reset that domain.',
    });
  }
  if (systemCode(error) !== 'EPERM' && systemCode(error) !== 'EACCES') return error;
  const message = `${source} cannot be read: access is denied`;
  return new NiwaError('machine', { message, remedy: accessRemedy(domain) });
}

/** A saved domain, and when it was saved. */
export function readPlist(
  machine: Machine,
  domain: string,
  file: string,
): { values: Dict; saved: number } | undefined {
  try {
    const stat = machine.files.follow(file);
    if (!stat) return undefined;
    checkPlistSize(stat.size);
    return { values: asDict(parsePlist(machine.files.read(file))), saved: stat.modified };
  } catch (error) {
    throw unreadable(domain, machine.abbreviate(file), error);
  }
}

function succeeded(task: string, domain: string, completion: Completion): string {
  const { failure, code, stdout, stderr } = completion;
  if (!failure) return stdout;
  throw new NiwaError('machine', {
    message: `could not ${task} ${domain}: ${failure}`,
    output: lastLines(stderr),
    remedy:
      code === undefined ? 'See that `defaults` runs in this terminal.' : accessRemedy(domain),
  });
}

function argsFor(verb: string, domain: string, ...rest: string[]): string[] {
  return [...(isPerHost(domain) ? ['-currentHost'] : []), verb, nameOf(domain), ...rest];
}

/** cfprefsd serves values from memory and saves them later, so only `defaults` may be believed. */
export function systemStore(machine: Machine): Store {
  const command = { program: 'defaults', seconds: DEFAULTS_SECONDS };
  return {
    async read(domain) {
      const completion = await machine.query({ ...command, args: argsFor('export', domain, '-') });
      try {
        return asDict(parsePlist(succeeded('read', domain, completion)));
      } catch (error) {
        throw unreadable(domain, `what \`defaults export ${nameOf(domain)}\` printed`, error);
      }
    },

    async write(writer, domain, name, value) {
      const run = async (args: string[], input?: string): Promise<void> => {
        const completion = await writer.run({
          ...command,
          args,
          input,
          asRoot: domain.startsWith(MACHINE_WIDE),
        });
        if (completion.denied) throw new NiwaError('machine', NO_RIGHTS);
        succeeded('write', domain, completion);
      };
      if (value === undefined) return run(argsFor('delete', domain, name));
      const xml = formatPlist(value);
      return Buffer.byteLength(xml) <= MOST_ARGUMENT_BYTES && !xml.includes('\0')
        ? run(argsFor('write', domain, name, xml))
        : run(argsFor('import', domain, '-'), formatPlist({ [name]: value }));
    },
  };
}

/** A sandbox has no cfprefsd, so there, and only there, niwa writes the files itself. */
export function sandboxStore(machine: Machine): Store {
  const read = async (domain: string): Promise<Dict> =>
    readPlist(machine, domain, await plistOf(machine, domain))?.values ?? {};
  return {
    read,
    async write({ files }, domain, name, value) {
      const file = await plistOf(machine, domain);
      const others = Object.entries(await read(domain)).filter(([key]) => key !== name);
      const entries = value === undefined ? others : [...others, [name, value]];
      if (entries.length === 0) return files.remove(file);
      ensureFolder(machine.files, files, parentOf(file), 0o700);
      await replaceFile(files, file, formatPlist(Object.fromEntries(entries)), 0o600);
    },
  };
}
