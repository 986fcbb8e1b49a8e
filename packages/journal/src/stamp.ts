import { randomBytes } from 'node:crypto';
import TOML from '@iarna/toml';
import { ensureFolder, readText, replaceFile } from '@niwa/files';
import { foldName, type Machine, type Writer } from '@niwa/model';
import * as z from 'zod';
import { timestamp } from './journal.ts';

/** In the order in which the fields are written. */
const storedStamp = z.object({
  machine_id: z.string(),
  name: z.string(),
  applied: z.union([z.string(), z.date().transform(timestamp)]),
  config: z.string().optional(),
  dirty: z.boolean().optional(),
  niwa: z.string(),
  resources: z.int(),
  tags: z.array(z.string()).optional(),
  platform: z.string().optional(),
  arch: z.string().optional(),
  os: z.string().optional(),
  distro: z.string().optional(),
});

/** What a machine tells the others, through the repo, of its last apply. */
export type Stamp = z.infer<typeof storedStamp>;

export function parseStamp(text: string): Stamp {
  return storedStamp.parse(TOML.parse(text.replaceAll('\r\n', '\n')));
}

/** Undefined for text that is no stamp. */
export function stampIn(text: string | undefined): Stamp | undefined {
  try {
    return parseStamp(text ?? '');
  } catch {
    return undefined;
  }
}

export function formatStamp(stamp: Stamp): string {
  return Object.entries(storedStamp.parse(stamp))
    .filter(([, value]) => value !== undefined && value !== false && String(value) !== '')
    .map(([key, value]) => {
      const text = Array.isArray(value)
        ? `[${value.map((tag) => JSON.stringify(tag)).join(', ')}]`
        : JSON.stringify(value);
      return `${key} = ${text}\n`;
    })
    .join('');
}

/** The latest first, with the names of the files that could not be read. */
export function readStamps({ files, paths }: Machine): { stamps: Stamp[]; unreadable: string[] } {
  const stamps: Stamp[] = [];
  const unreadable: string[] = [];
  for (const { name } of files
    .list(`${paths.config}/state`)
    .filter((each) => each.name.endsWith('.toml'))) {
    try {
      stamps.push(parseStamp(readText(files, `${paths.config}/state/${name}`) ?? ''));
    } catch {
      unreadable.push(`state/${name}`);
    }
  }
  return { stamps: stamps.sort((a, b) => (a.applied < b.applied ? 1 : -1)), unreadable };
}

/** The hardware's UUID, or else the one that niwa made up at its first stamp. Empty before that. */
export async function machineId({ facts, files, paths }: Machine): Promise<string> {
  return (await facts.id()) || (readText(files, `${paths.state}/machine-id`)?.trim() ?? '');
}

/** Relative to the repo. */
export function stampFile({ name, machine_id }: Pick<Stamp, 'name' | 'machine_id'>): string {
  return `state/${/[/:]|\.\./.test(name) ? machine_id.slice(0, 12) : name}.toml`;
}

function fileOf({ paths }: Machine, stamp: Pick<Stamp, 'name' | 'machine_id'>): string {
  return `${paths.config}/${stampFile(stamp)}`;
}

/** Keeps a copy of this machine's stamp, which a sync has just committed. */
export async function noteSynced(machine: Machine, { files }: Writer): Promise<void> {
  const self = { name: await machine.facts.name(), machine_id: await machineId(machine) };
  const text = readText(machine.files, fileOf(machine, self));
  if (text) await replaceFile(files, `${machine.paths.state}/synced-stamp.toml`, text, 0o600);
}

export function lastSynced({ files, paths }: Machine): Stamp | undefined {
  return stampIn(readText(files, `${paths.state}/synced-stamp.toml`));
}

function hasHostFile({ files, paths }: Machine, { name }: Stamp): boolean {
  const hosts = files.list(`${paths.config}/hosts`).map((each) => foldName(each.name));
  return hosts.includes(foldName(`${name}.luau`));
}

/** Whether a machine that is now stamped as `latest` still finds its host file by the stamp `old`. */
export function leadsToHostFile(machine: Machine, old: Stamp, latest: Stamp): boolean {
  return hasHostFile(machine, old) && !hasHostFile(machine, latest);
}

/**
 * Returns the names that the machine has given up since its last stamp. Their stamps go, but for one
 * that is how it still finds its host file. Cloned machines have one id, so a stamp counts as this
 * machine's only under a name that it has stamped as, and is removed only once.
 */
export async function writeStamp(
  machine: Machine,
  { files }: Writer,
  stamp: Omit<Stamp, 'machine_id'>,
): Promise<string[]> {
  const { paths } = machine;
  let id = await machineId(machine);
  if (id === '') {
    id = randomBytes(16).toString('hex').toUpperCase();
    await replaceFile(files, `${paths.state}/machine-id`, id, 0o600);
  }
  const fresh = { machine_id: id, ...stamp };
  const namesFile = `${paths.state}/stamp-names`;
  const recorded = readText(machine.files, namesFile);
  const earlier = readStamps(machine).stamps.filter(
    ({ machine_id, name }) => machine_id === id && (recorded?.split('\n').includes(name) ?? true),
  );
  ensureFolder(machine.files, files, `${paths.config}/state`, 0o755);
  await replaceFile(files, fileOf(machine, fresh), formatStamp(fresh), 0o644);

  const former = earlier.filter(
    (old) => foldName(fileOf(machine, old)) !== foldName(fileOf(machine, fresh)),
  );
  const kept = former.filter((old) => leadsToHostFile(machine, old, fresh));
  for (const old of former) if (!kept.includes(old)) files.remove(fileOf(machine, old));
  const names = [fresh, ...kept].map(({ name }) => `${name}\n`).join('');
  if (names !== recorded) await replaceFile(files, namesFile, names, 0o600);
  return former.length === earlier.length ? former.slice(0, 1).map(({ name }) => name) : [];
}
