import path from 'node:path';
import {
  type Completion,
  foldName,
  lastLines,
  type Machine,
  NiwaError,
  type Writer,
} from '@niwa/model';
import { decompress } from './compressed.ts';

const SECONDS = 10 * 60;
/** A person's own options could turn the tools' guards off, and a translation would hide a hard link. */
const ENV = { TAR_OPTIONS: undefined, UNZIP: undefined, UNZIPOPT: undefined, LANGUAGE: 'en' };

interface Listing {
  /** Every path that unpacking would write or read. */
  readonly paths: readonly string[];
  /** Those that are, or may be, symbolic links. */
  readonly links: readonly string[];
}

const linesOf = (text: string): string[] => text.split('\n').filter((line) => line !== '');

function tarListing(names: readonly string[], details: readonly string[]): Listing {
  const hardLinked = details.flatMap((line) => line.split(' link to ').slice(1));
  return {
    paths: [...names, ...hardLinked],
    // A hard link to a symbolic one is a symbolic one too.
    links: names.filter((_, index) => !/^[-d]/.test(details[index] ?? '')),
  };
}

/** The first path that starts outside the folder, climbs out, or goes through a link. */
function escapingPath({ paths, links }: Listing): string | undefined {
  const plain = (entry: string): string => foldName(path.join('/', entry, '.'));
  const linked = new Set(links.map(plain));
  const isBehindLink = (entry: string): boolean =>
    entry !== '/' && (linked.has(path.dirname(entry)) || isBehindLink(path.dirname(entry)));
  return paths.find(
    (entry) =>
      entry.startsWith('/') || entry.split(/[/\\]/).includes('..') || isBehindLink(plain(entry)),
  );
}

export function escapeError(name: string, what: string): NiwaError {
  return new NiwaError('machine', {
    message: `${name} holds ${what}, which is outside its own folder, so it was not unpacked`,
  });
}

/**
 * Unpacks a tar or a zip, whatever it is called, into a new folder. Nothing is written outside that,
 * though a link in it may point anywhere. `name` is what a person knows the archive by.
 * If it is only one compressed file, this returns that file, in the folder.
 */
export async function extract(
  machine: Machine,
  writer: Writer,
  archive: string,
  folder: string,
  name: string,
): Promise<string | undefined> {
  const run = (program: string, ...args: string[]): Promise<Completion> =>
    writer.run({ program, args, seconds: SECONDS, env: ENV });
  const succeeded = ({ failure, stdout, stderr }: Completion): string[] => {
    if (!failure) return linesOf(stdout);
    throw new NiwaError('machine', {
      message: `could not unpack ${name}: ${failure}`,
      output: lastLines(stderr),
    });
  };

  const asTar = await run('tar', '-tf', archive);
  const asZip = asTar.failure || !asTar.stdout ? await run('unzip', '-Z1', archive) : undefined;
  if (asZip?.failure) {
    const single = await decompress(machine, writer, archive, folder, name);
    if (single) return single;
    throw new NiwaError('machine', {
      message: `could not unpack ${name}: it opens neither as a tar nor as a zip, and is no .gz, .xz or .bz2`,
      output: lastLines(`${asTar.stderr}${asZip.failure}`),
    });
  }
  const names = succeeded(asZip ?? asTar);
  const escaping = escapingPath(
    asZip
      ? { paths: names, links: names.filter((entry) => !entry.endsWith('/')) }
      : tarListing(names, succeeded(await run('tar', '-tvf', archive))),
  );
  if (escaping) throw escapeError(name, escaping);

  writer.files.makeDirectory(folder, 0o755);
  succeeded(
    await (asZip
      ? run('unzip', '-q', '-o', archive, '-d', folder)
      : run('tar', '-xf', archive, '--no-same-owner', '-C', folder)),
  );
  return undefined;
}
