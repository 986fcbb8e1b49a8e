import { eachReading, outputOf, type Readings } from '@niwa/kind';
import {
  type Attempt,
  below,
  type Command,
  type Machine,
  NiwaError,
  type Tools,
} from '@niwa/model';
import { asRoot, asUser, confirmed } from '../administrator/confirmed.ts';

/** By its path, as GNU's `stat` may come first on PATH. */
const STAT = '/usr/bin/stat';
const FINDER_INFO = 'com.apple.FinderInfo';
/** Where that attribute has a flag of its own that hides a thing, as ~/Library has it. */
const INVISIBLE = { byte: 8, bit: 0x40 };

export const needsRoot = (key: string): boolean => below('~', key) === undefined;

/** For each path whether it is hidden, or nothing if it is not there. A link is not followed. */
export async function areHidden(
  machine: Machine,
  keys: readonly string[],
): Promise<Readings<boolean>> {
  const found = eachReading(keys.map(machine.locate), (path) => machine.files.stat(path) && path);
  const there = found.filter((path) => typeof path === 'string');
  const lines = there.length > 0 ? await flagsOf(machine, there) : [];
  return found.map((path) =>
    typeof path === 'string' ? lines[there.indexOf(path)]?.split(',').includes('hidden') : path,
  );
}

async function flagsOf(machine: Machine, there: readonly string[]): Promise<string[]> {
  const output = await outputOf(machine, asUser(machine.locate(STAT), '-f', '%Sf', ...there));
  const lines = output.split('\n').slice(0, -1);
  if (lines.length !== there.length)
    throw new NiwaError('machine', { message: 'stat did not give one line for each path', output });
  return lines;
}

/** The rest of the attribute, such as a label or a custom icon, is the person's and stays. */
async function clearInvisible(
  { query }: Machine,
  { writer }: Tools,
  path: string,
  as: (program: string, ...args: string[]) => Command,
): Promise<void> {
  const { failure, stdout } = await query(asUser('xattr', '-spx', FINDER_INFO, path));
  const info = Buffer.from(failure ? '' : stdout.replace(/\s/g, ''), 'hex');
  const flags = info[INVISIBLE.byte] ?? 0;
  if (!(flags & INVISIBLE.bit)) return;
  info[INVISIBLE.byte] = flags & ~INVISIBLE.bit;
  const written = await writer.run(as('xattr', '-swx', FINDER_INFO, info.toString('hex'), path));
  if (written.failure && !written.denied)
    throw new NiwaError('machine', { message: written.failure, output: written.stderr });
}

export async function setHidden(
  machine: Machine,
  tools: Tools,
  key: string,
  hidden: boolean,
): Promise<Attempt> {
  const [path, as] = [machine.locate(key), needsRoot(key) ? asRoot : asUser];
  if (!machine.files.stat(path)) {
    const problem = { message: `${key} is not there`, remedy: 'Declare it above this line.' };
    return { status: 'failed', problem, untouched: true, alone: true };
  }
  if (!hidden) await clearInvisible(machine, tools, path, as);
  return confirmed(tools, as('chflags', '-h', hidden ? 'hidden' : 'nohidden', path), {
    isDone: async () => (await areHidden(machine, [key]))[0] === hidden,
  });
}
