import { filesBelow, readText } from '@niwa/files';
import { pinOf } from '@niwa/kind';
import { type Lockfile, VERSION } from '@niwa/lockfile';
import { type Declaration, type Machine, textField, type Writer } from '@niwa/model';
import { TOOL } from './mise.ts';
import { fits, pinnedVersion } from './mise-pins.ts';
import { cachedModule, fetchModule, MODULE } from './modules.ts';
import { pinRelease } from './release-pins.ts';
import { RELEASE } from './releases.ts';

/** The lock's tables are named after the kinds that they pin. */
export function isPinnable(kind: string): kind is typeof RELEASE | typeof TOOL | typeof MODULE {
  return kind === RELEASE || kind === TOOL || kind === MODULE;
}

export function isPinned(lock: Lockfile, declaration: Declaration): boolean {
  const { kind, key } = declaration;
  const tool = kind === TOOL ? pinOf(lock.mise, key) : undefined;
  if (tool) return fits(tool.version, declaration);
  return isPinnable(kind) && pinOf<unknown>(lock[kind], key) !== undefined;
}

/** The lock with one declaration pinned to what upstream has now, and what a person should know of it. */
export async function repin(
  machine: Machine,
  writer: Writer,
  lock: Lockfile,
  declaration: Declaration,
): Promise<{ lock: Lockfile; note?: string }> {
  const { kind, key, spec } = declaration;
  const pinned = (pin: unknown): Lockfile => {
    const others = Object.entries(isPinnable(kind) ? lock[kind] : {}).filter(
      ([name]) => name.toLowerCase() !== key.toLowerCase(),
    );
    return { ...lock, niwa: VERSION, [kind]: Object.fromEntries([...others, [key, pin]]) };
  };
  if (kind === RELEASE) return { lock: pinned(await pinRelease(machine, writer, declaration)) };
  if (kind === TOOL)
    return { lock: pinned({ version: await pinnedVersion(machine, declaration) }) };

  const ref = textField(spec, 'ref') ?? '';
  const pin = { ref, ...(await fetchModule(machine, writer, key, ref)) };
  const folder = cachedModule(machine, pin) ?? '';
  const definesKind = filesBelow(machine.files, folder).some(
    (file) =>
      file.endsWith('.luau') &&
      /\.resource\b/.test(readText(machine.files, `${folder}/${file}`) ?? ''),
  );
  const note = definesKind
    ? `${key} defines a kind of its own, whose check runs commands even during plan.`
    : undefined;
  return { lock: pinned(pin), note };
}
