import type { Lockfile } from '@niwa/lockfile';
import type { Kit, Machine, Services } from '@niwa/model';
import { toolCalls } from './calls.ts';
import { readLock } from './lock.ts';
import { TOOL, toolProvider, toolRewrite } from './mise.ts';
import { MiseInstalls } from './mise-installs.ts';
import { moduleProvider } from './modules.ts';
import { PACKAGE, packageProvider, packageRewrite } from './npm.ts';
import { releaseProvider } from './releases.ts';

export { LOCK_FILE, readLock } from './lock.ts';
export { isPinnable, isPinned, repin } from './pins.ts';

/** npm globals, and the three kinds that `niwa.lock` pins. */
export function toolKit(machine: Machine, { files }: Pick<Services, 'files'>): Kit {
  let read: Lockfile | undefined;
  const lock = (): Lockfile => {
    read ??= readLock(machine);
    return read;
  };
  const installs = new MiseInstalls(machine);
  return {
    providers: [
      toolProvider(machine, installs, lock),
      packageProvider(machine, installs),
      releaseProvider(machine, files, lock),
      moduleProvider(machine, lock),
    ],
    calls: toolCalls(machine, lock),
    // A lock that cannot be used stops every verb, whatever the config declares.
    prepare: () => void lock(),
    adders: [
      { word: 'npm', kind: PACKAGE, rewrite: packageRewrite },
      {
        word: 'mise',
        kind: TOOL,
        rewrite(name) {
          const [, tool = name, version = 'latest'] = /^(.*[^:])@([^@/]+)$/.exec(name) ?? [];
          return toolRewrite(tool, version);
        },
      },
    ],
  };
}
