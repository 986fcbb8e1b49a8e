// The mode of a file that niwa owns only parts of. A whole file has `mode` on its own line.
import {
  type AddEdit,
  declaredModes,
  defineCall,
  eachReading,
  type KindDefinition,
  setFileMode,
  settingKind,
} from '@niwa/kind';
import { mode, withMode } from '@niwa/kind/targets';
import { type Form, type Machine, NiwaError } from '@niwa/model';
import * as z from 'zod';
import { formatMode } from '../entries/entry.ts';
import { modeToDeclare } from '../entries/folder-members.ts';
import { fileOf, keyOf, normalKey, sharedFile } from '../shared/address.ts';
import { placer, refuseOwnFiles } from '../shared/sharing.ts';

const KIND = 'shared_file';
/** It is known as a part of its file, so that the file's path names it along with the keys. */
const keyFor = (file: string): string => keyOf({ file, path: ['mode'] });
/** Its place, which must differ from that of a key or a block that is named `mode`. */
const PLACE = ['\0mode'];

const formOf = (file: string, bits: number): Form => ({
  call: KIND,
  args: [file],
  fields: { mode: formatMode(bits) },
});

function modeOf(machine: Machine, file: string): number | undefined {
  refuseOwnFiles(machine, file);
  const stat = machine.files.follow(machine.locate(file));
  if (!stat || stat.type === 'file') return stat?.mode;
  throw new NiwaError('machine', {
    message: `${file} is not a regular file`,
    remedy: 'A folder takes its mode from niwa.directory.',
  });
}

export function fileModeKind(machine: Machine): KindDefinition<number> {
  const placeOf = placer(machine);
  const call = defineCall({
    name: KIND,
    doc: 'The `mode` of a file that has keys or blocks. It goes below their lines.',
    parameters: () => ({ file: sharedFile, options: z.strictObject({ mode }) }),
    invoke(scope, { file, options: { mode: bits } }) {
      const spec = withMode(bits).mode ?? bits;
      return { result: scope.declare({ kind: KIND, key: keyFor(machine.abbreviate(file)), spec }) };
    },
  });
  const base = settingKind<number>({
    name: KIND,
    topic: 'Shared files',
    calls: [call],
    spec: z.int(),
    identity: {
      normalise: (key) => normalKey(machine, key),
      occupies: (key) => placeOf({ file: fileOf(key), path: PLACE }),
    },
    read: (keys) => eachReading(keys, (key) => modeOf(machine, fileOf(key))),
    async write(key, bits, { writer }) {
      const file = fileOf(key);
      if (bits === undefined) return undefined;
      if (modeOf(machine, file) === undefined) {
        const problem = { message: `${file} is not there`, remedy: 'Declare it above this line.' };
        return { status: 'failed', problem, untouched: true, alone: true };
      }
      setFileMode(machine, writer.files, file, bits);
      return undefined;
    },
    describe: (bits) => `mode ${formatMode(bits)}`,
    form: (key, bits) => formOf(fileOf(key), bits),
  });
  return {
    ...base,
    read: {
      ...base.read,
      observe(lookups, readOptions) {
        for (const { key, declared } of lookups) {
          if (declared) declaredModes(machine).set(fileOf(key), declared.spec);
          else declaredModes(machine).delete(fileOf(key));
        }
        return base.read.observe(lookups, readOptions);
      },
    },
    write: { ...base.write, rehearses: true },
  };
}

/** The edit that declares a shared file's mode, if another machine would not give it that mode. */
export function fileModeEdits(machine: Machine, file: string): AddEdit[] {
  const stat = machine.files.follow(machine.locate(file));
  const bits = stat && modeToDeclare(stat);
  if (bits === undefined) return [];
  const rewrite = {
    forms: [formOf(file, bits)],
    declares: new Map([[keyFor(file), { spec: bits }]]),
  };
  return [{ name: file, kind: KIND, rewrite: () => rewrite }];
}
