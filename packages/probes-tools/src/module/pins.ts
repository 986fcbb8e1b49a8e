import { filesBelow, readText } from '@niwa/files';
import { type Pinning, pinOf, withPin } from '@niwa/kind';
import type { Machine } from '@niwa/model';
import { cachedModule, fetchModule } from './cache.ts';
import { MODULE, type Spec } from './spec.ts';

function definesKind({ files }: Machine, folder: string): boolean {
  return filesBelow(files, folder).some(
    (file) =>
      file.endsWith('.luau') && /\.resource\b/.test(readText(files, `${folder}/${file}`) ?? ''),
  );
}

export function modulePinning(machine: Machine): Pinning<Spec> {
  return {
    table: MODULE,
    isPinned: (lock, { key, spec: { ref = '' } }) => pinOf(lock.use, key)?.ref === ref,
    async repin(lock, { key, spec: { ref = '' } }, writer) {
      const pin = { ref, ...(await fetchModule(machine, writer, key, ref)) };
      const folder = cachedModule(machine, pin);
      const note =
        folder && definesKind(machine, folder)
          ? `${key} defines a kind of its own, whose check runs commands even during plan.`
          : undefined;
      return { lock: withPin(lock, MODULE, key, pin), note };
    },
  };
}
