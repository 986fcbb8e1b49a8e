import { type Member, outputOf } from '@niwa/kind';
import type { Machine } from '@niwa/model';
import * as z from 'zod';

export const spec = z.object({});
export type Spec = z.infer<typeof spec>;

export interface Package extends Member<Spec> {
  /** The system came with it, or starts from it. */
  readonly base: boolean;
  /** `apt-mark hold` says to leave it. */
  readonly held: boolean;
}

const FIELDS = [
  'Package',
  'Architecture',
  'Version',
  'db:Status-Want',
  'db:Status-Status',
  'Priority',
  'Essential',
  'Section',
];
/** One that only waits for a trigger is whole. Any other state is a removal or an install that was cut short. */
const WHOLE = /^(installed|triggers-)/;
const BOOTS = /^(linux-(image|headers|modules|generic|firmware)|grub|shim-|cloud-init|initramfs-)/;

/** By name and also as `name:architecture`, which is the only name of one for another architecture. */
export async function listPackages(machine: Machine): Promise<Map<string, Package> | undefined> {
  if (!machine.findProgram('dpkg-query')) return undefined;
  const format = `${FIELDS.map((field) => `\${${field}}`).join('\\t')}\\n`;
  const printed = await outputOf(machine, {
    program: 'dpkg-query',
    args: ['--show', `--showformat=${format}`],
    seconds: 120,
  });
  const rows = printed.split('\n').map((line) => line.split('\t'));
  const native = rows.find(([name]) => name === 'dpkg')?.[1];
  const packages = new Map<string, Package>();
  for (const [
    name = '',
    architecture,
    version,
    want,
    status = '',
    priority = '',
    essential,
    section = '',
  ] of rows) {
    if (!WHOLE.test(status)) continue;
    const base =
      essential === 'yes' ||
      ['required', 'important', 'standard'].includes(priority) ||
      /(^|\/)(kernel|metapackages|tasks)$/.test(section) ||
      BOOTS.test(name);
    const found = { spec: {}, version, base, held: want === 'hold' };
    packages.set(`${name}:${architecture}`, found);
    if (architecture === 'all' || architecture === native) packages.set(name, found);
  }
  return packages;
}
